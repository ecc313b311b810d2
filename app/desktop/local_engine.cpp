#include "local_engine.h"

namespace vitrine {
namespace {

std::string addressOf(const std::string &url)
{
    return url.substr(url.rfind('/') + 1);
}

} // namespace

LocalEngine::LocalEngine(std::string listen)
    : m_listen(std::move(listen))
{}

LocalEngine::~LocalEngine()
{
    stop();
}

void LocalEngine::locate(Done<Endpoint> done)
{
    const DataFolder folder = TRY_ASYNC(done, DataFolder::fromEnvironment());
    if (std::unique_lock lock(m_mutex); m_host) {
        lock.unlock();
        return done(findLocalEngine(folder, Role::Person));
    }
    if (m_thread.joinable())
        m_thread.join(); // it has answered, and hosts nothing
    // Opening an engine reads its records and picks up its boxes, which the window should not wait for.
    m_thread = std::thread([this, folder, done = std::move(done)] {
        attachOrHost(folder, [this, done](const Result<Endpoint> &found) {
            QMetaObject::invokeMethod(this, [done, found] { done(found); });
        });
    });
}

void LocalEngine::attachOrHost(const DataFolder &folder, const Done<Endpoint> &done)
{
    if (const Result<Endpoint> owner = findLocalEngine(folder, Role::Person)) {
        // Should that engine go, its agents find this one where it was.
        if (owner->url.starts_with("http://127.0.0.1:"))
            m_listen = addressOf(owner->url);
        return done(owner);
    }
    Result<std::unique_ptr<EngineHost>> opened = EngineHost::open(folder, {.listen = m_listen, .anyPortIfTaken = true});
    if (!opened)
        return done(opened.error().code == ErrorCode::Conflict ? findLocalEngine(folder, Role::Person)
                                                               : opened.error());
    {
        const std::lock_guard lock(m_mutex);
        m_host = opened.take();
        if (m_quitting)
            m_host->stop();
    }
    done(findLocalEngine(folder, Role::Person));
    m_host->run();
}

void LocalEngine::stop()
{
    {
        const std::lock_guard lock(m_mutex);
        if (!std::exchange(m_quitting, true) && m_host)
            m_host->stop();
    }
    if (m_thread.joinable())
        m_thread.join();
}

Result<void> LocalEngine::handOver()
{
    stop();
    if (!m_host || !m_host->wasInUse())
        return {};
    const std::string address = addressOf(m_host->url());
    m_host.reset();
    return startHeadlessEngine(TRY(DataFolder::fromEnvironment()), address);
}

} // namespace vitrine
