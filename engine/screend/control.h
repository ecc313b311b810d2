// Answers the engines that connect to the control socket, one after another or at once.
#pragma once

#include "protocol/channel.h"
#include "screend/pictures.h"

#include <list>

namespace vitrine::screend {

class Control
{
public:
    Control(EventLoop &loop, UniqueFd listener, Display &display, Pictures &pictures);

private:
    void accept();
    void openViewer(const Done<Viewer> &done);

    EventLoop &m_loop;
    Display &m_display;
    Pictures &m_pictures;
    UniqueFd m_listener;
    Registration m_listenerWatch;
    std::list<Channel> m_engines;
};

} // namespace vitrine::screend
