// The X clipboard as UTF-8 text. Nothing moves unless the engine asks.
#pragma once

#include "protocol/input_types.h"
#include "screend/display.h"

namespace vitrine::screend {

class Clipboard
{
public:
    Clipboard(EventLoop &loop, Display &display);
    ~Clipboard();

    // Empty if nothing was copied, or nothing that is text.
    void read(Done<ClipboardText> done);
    void set(std::string text, Done<Empty> done);

private:
    class Offer;
    class Reading;

    EventLoop &m_loop;
    Display &m_display;
    std::unique_ptr<Offer> m_offer;
    std::unique_ptr<Reading> m_reading;
    std::vector<Done<ClipboardText>> m_readers;
    Registration m_disconnectionWatch;

    void finishReading(const Result<ClipboardText> &text);
};

} // namespace vitrine::screend
