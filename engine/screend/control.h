// Answers the engines that connect to the control socket, one after another or at once.
#pragma once

#include "protocol/channel_server.h"
#include "screend/clipboard.h"
#include "screend/input.h"
#include "screend/pictures.h"

namespace vitrine::screend {

class Control
{
public:
    Control(EventLoop &loop, Workers &workers, UniqueFd listener, Display &display, Pictures &pictures);

private:
    void serve(Channel &engine);
    void openViewer(const Done<Viewer> &done);

    Display &m_display;
    Pictures &m_pictures;
    Input m_input;
    Clipboard m_clipboard;
    ChannelServer m_server;
};

} // namespace vitrine::screend
