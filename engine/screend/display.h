// Keeps vitrine-screend connected to the X server, and holds work back while it is not.
#pragma once

#include "core/workers.h"
#include "screend/capture.h"
#include "screend/incidents.h"

namespace vitrine::screend {

// What lasts as long as one connection. Any X client can end that, so nobody keeps a reference to it.
struct Session
{
    Session(EventLoop &loop, XOwned<xcb_connection_t> connection)
        : x(loop, std::move(connection))
        , capture(x)
    {}

    XConnection x;
    Capture capture;
};

class Display
{
public:
    // `failed` is told why, once there is no point in connecting again.
    Display(EventLoop &loop, Workers &workers, std::function<void(const std::string &)> failed);

    // Runs `work` now, or once connected, in the order of the calls.
    void withSession(std::function<void(Session &)> work);
    // The same with the screen's present look. If the connection is lost over that, the next one is used.
    void withSnapshot(std::function<void(Session &, Result<Snapshot>)> work);

    // The screen may differ from the last snapshot. Listeners must not use the display before a later turn.
    Signal<> becameStale;
    // Comes before the work that was held back runs.
    Signal<Session &> connected;
    // The session is about to be destroyed.
    Signal<> disconnecting;

private:
    using Job = std::function<bool(Session &)>; // false: run it again on the next connection

    void connect(bool isFirst);
    void begin(XOwned<xcb_connection_t> connection);
    void recover(const std::string &reason);
    void enqueue(Job job);
    void runJobs();

    EventLoop &m_loop;
    Workers &m_workers;
    std::function<void(const std::string &)> m_failed;
    RestartBudget m_budget;
    std::unique_ptr<Session> m_session;
    Registration m_lossWatch;
    Registration m_damageWatch;
    Registration m_retry;
    std::deque<Job> m_jobs;
    bool m_runningJobs = false;
    Guard m_guard;
};

} // namespace vitrine::screend
