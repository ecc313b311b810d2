// Starts the image's D-Bus session bus when its first client connects, so a box that has none pays for no daemon.
#pragma once

#include "core/event_loop.h"
#include "core/process.h"

namespace vitrine::boxd {

class SessionBus
{
public:
    // Does nothing unless the image has pointed DBUS_SESSION_BUS_ADDRESS at Vitrine's socket.
    explicit SessionBus(EventLoop &loop);

private:
    void awaitClient();
    void start();
    void turnAwayClients();

    EventLoop &m_loop;
    UniqueFd m_listener;
    Child m_daemon;
    Registration m_watch;
};

} // namespace vitrine::boxd
