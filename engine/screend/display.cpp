#include "screend/display.h"

#include "screend/x_server.h"

namespace vitrine::screend {

Display::Display(EventLoop &loop, Workers &workers, std::function<void(const std::string &)> failed)
    : m_loop(loop)
    , m_workers(workers)
    , m_failed(std::move(failed))
    , m_budget(loop.clock())
{
    connect(true);
}

void Display::withSession(std::function<void(Session &)> work)
{
    enqueue([work = std::move(work)](Session &session) {
        work(session);
        return true;
    });
}

void Display::withSnapshot(std::function<void(Session &, Result<Snapshot>)> work)
{
    enqueue([work = std::move(work)](Session &session) {
        Result<Snapshot> snapshot = session.capture.current();
        if (!snapshot && !session.x.isUsable())
            return false;
        work(session, std::move(snapshot));
        return true;
    });
}

void Display::connect(bool isFirst)
{
    using Connection = XOwned<xcb_connection_t>;
    m_workers.run<Connection>([isFirst] { return connectToX(isFirst); }, m_guard([this](Result<Connection> connection) {
                                  if (connection)
                                      begin(connection.take());
                                  else
                                      recover(connection.error().message);
                              }));
}

void Display::begin(XOwned<xcb_connection_t> connection)
{
    m_session = std::make_unique<Session>(m_loop, std::move(connection));
    m_lossWatch = m_session->x.lost.listen([this] { recover("The connection to the X server was broken."); });
    m_damageWatch = m_session->capture.becameStale.listen([this] { becameStale.notify(); });
    connected.notify(*m_session);
    becameStale.notify();
    runJobs();
}

void Display::recover(const std::string &reason)
{
    disconnecting.notify();
    m_session.reset();
    m_retry = m_loop.after(recoveryPause, [this, reason] {
        if (!m_budget.spend())
            return m_failed(reason + " That happened too often to go on.");
        logIncident(reason + " Connecting again.");
        connect(false);
    });
}

void Display::enqueue(Job job)
{
    m_jobs.push_back(std::move(job));
    runJobs();
}

void Display::runJobs()
{
    if (std::exchange(m_runningJobs, true))
        return;
    while (!m_jobs.empty() && m_session && m_session->x.isUsable() && m_jobs.front()(*m_session))
        m_jobs.pop_front();
    m_runningJobs = false;
}

} // namespace vitrine::screend
