// A real engine with real boxes, in this process, so that a test can move its clock.
#pragma once

#include "api/engine.h"

#include <QTemporaryDir>

namespace vitrine::test {

class TimedEngine
{
public:
    explicit TimedEngine(Settings settings = {});
    // Stops every box.
    ~TimedEngine();

    // `downtime` passes while no engine runs, after `meanwhile`.
    void restart(Millis downtime = 0ms, const std::function<void()> &meanwhile = {});
    // Moves the clock on, and runs the timers that are then due.
    void pass(Millis time);
    // Runs the loop until `condition` holds, for a minute at most.
    bool eventually(const std::function<bool()> &condition);

    using Pending = std::shared_ptr<std::optional<Result<Reply>>>;
    Pending begin(const Route &route, const Json &arguments, const Call &call = {Role::Agent});
    Result<Reply> await(const Pending &pending);
    // The result, or {"error": ...}.
    Json call(const Route &route, const Json &arguments, const Call &call = {Role::Agent});

    std::string startBox(Json arguments = Json::object(), const Call &call = {Role::Agent});
    // It goes the same way as an idle check, so it shows the outcome of one that has begun.
    Json status(const std::string &id);
    std::string stateOf(const std::string &id) { return status(id)["status"].toString(); }

    const DataFolder &folder() const { return m_folder; }
    Timestamp now() const { return m_loop.clock().now(); }

private:
    void open();

    QTemporaryDir m_scratch;
    DataFolder m_folder;
    Settings m_settings;
    EventLoop m_loop;
    std::unique_ptr<Engine> m_engine;
};

// Arguments that name a box.
Json about(const std::string &id, Json more = Json::object());

} // namespace vitrine::test
