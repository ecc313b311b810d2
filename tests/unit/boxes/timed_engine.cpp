#include "timed_engine.h"

#include "core/files.h"

#include <algorithm>
#include <csignal>

namespace vitrine::test {
namespace {

// Nothing after such a failure could pass.
template<class T>
T orDie(Result<T> result)
{
    if (!result)
        qFatal("%s", result.error().message.c_str());
    return result.take();
}

} // namespace

TimedEngine::TimedEngine(Settings settings)
    : m_folder(m_scratch.filePath("data").toStdString(), orDie(DataFolder::fromEnvironment()).images())
    , m_settings(std::move(settings))
{
    std::signal(SIGPIPE, SIG_IGN);
    m_settings.secretStore = SecretStoreChoice::File;
    orDie(m_folder.create());
    open();
}

TimedEngine::~TimedEngine()
{
    const Json listed = call(operations::list, Json::object());
    for (const Json &box : listed["boxes"].items())
        call(operations::stop, about(box["id"].toString()), {Role::Person});
    m_engine.reset();
    eventually([this] { return !exists(m_folder.keeperSocket()); });
}

void TimedEngine::open()
{
    m_engine = orDie(Engine::open(m_loop, m_folder, m_settings, "http://127.0.0.1:1"));
}

void TimedEngine::restart(Millis downtime, const std::function<void()> &meanwhile)
{
    m_engine.reset();
    if (meanwhile)
        meanwhile();
    m_loop.advanceClock(downtime);
    open();
    pass(0ms);
}

void TimedEngine::pass(Millis time)
{
    m_loop.advanceClock(time);
    const auto due = std::make_shared<bool>(false);
    const Registration last = m_loop.after(0ms, [due] { *due = true; });
    eventually([due] { return *due; });
}

bool TimedEngine::eventually(const std::function<bool()> &condition)
{
    for (const auto deadline = Clock().steady() + 1min; Clock().steady() < deadline; m_loop.dispatch(20ms)) {
        if (condition())
            return true;
    }
    return false;
}

TimedEngine::Pending TimedEngine::begin(const Route &route, const Json &arguments, const Call &call)
{
    const OperationTable &table = m_engine->operations();
    const auto operation =
        std::find_if(table.begin(), table.end(), [&](const Operation &row) { return row.route.name == route.name; });
    auto pending = std::make_shared<Pending::element_type>();
    operation->run(call, arguments, [pending](Result<Reply> reply) { pending->emplace(std::move(reply)); });
    return pending;
}

Result<Reply> TimedEngine::await(const Pending &pending)
{
    if (!eventually([&] { return pending->has_value(); }))
        return Error{ErrorCode::Unavailable, "The engine did not answer."};
    return *std::exchange(*pending, std::nullopt);
}

Json TimedEngine::call(const Route &route, const Json &arguments, const Call &call)
{
    Result<Reply> reply = await(begin(route, arguments, call));
    return reply ? std::move(reply->json) : Json::object({{"error", errorToJson(reply.error())}});
}

std::string TimedEngine::startBox(Json arguments, const Call &call)
{
    return orDie(await(begin(operations::start, arguments.set("image", "stdlib"), call))).json["id"].toString();
}

Json TimedEngine::status(const std::string &id)
{
    return call(operations::status, about(id), {Role::Person});
}

Json about(const std::string &id, Json more)
{
    return more.set("id", id);
}

} // namespace vitrine::test
