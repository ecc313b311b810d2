// The changed parts of frames on their way to a recorder, which may be slow, still starting, or gone.
#pragma once

#include "core/event_loop.h"
#include "protocol/codec_messages.h"
#include "screend/image.h"

#include <deque>

namespace vitrine::screend {

// Once open, it lives until all is sent or the recorder has gone, and closing the socket ends the recording.
class PatchStream : public std::enable_shared_from_this<PatchStream>
{
public:
    // Begins with all of `opening`, whose size the video keeps.
    PatchStream(EventLoop &loop, Snapshot opening);

    void add(Snapshot screen, Millis at);
    void addEnd(Millis at);
    // Gives the recorder's end.
    Result<UniqueFd> open();

    const Snapshot &last() const { return m_last; }
    bool isBehind() const;
    bool isBroken() const { return m_isBroken; }

private:
    struct Patch
    {
        codec::PatchHeader header;
        Image pixels;
    };

    void enqueue(const Rect &area, Millis at);
    void send();

    EventLoop &m_loop;
    Snapshot m_last;
    Size m_size;
    std::deque<Patch> m_queue;
    std::size_t m_queuedBytes = 0;
    std::size_t m_sentOfFirst = 0;
    UniqueFd m_socket;
    Registration m_writable;
    bool m_isBroken = false;
};

} // namespace vitrine::screend
