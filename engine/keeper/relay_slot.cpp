#include "keeper/relay_slot.h"

#include "core/files.h"
#include "core/log.h"
#include "core/unix_socket.h"

#include <csignal>

namespace vitrine::keeper {
namespace {

constexpr Millis patience = 30s;
constexpr Millis pause = 250ms; // between the starts of relays that keep dying
constexpr int restoreTries = 20;

void endChild(std::optional<Child> &child)
{
    if (const std::optional<Child> ending = std::exchange(child, std::nullopt)) {
        ending->sendSignal(SIGKILL);
        ending->wait();
    }
}

} // namespace

RelaySlot::RelaySlot(EventLoop &loop, std::string dataFolder)
    : m_loop(loop)
    , m_dataFolder(std::move(dataFolder))
{}

RelaySlot::~RelaySlot()
{
    if (!m_child)
        return;
    endChild(m_child);
    unlink(relay::socketPath(m_dataFolder).c_str());
}

Result<UniqueFd> RelaySlot::launch()
{
    endChild(m_child);
    const std::string path = relay::socketPath(m_dataFolder);
    const UniqueFd listener = TRY(listenUnix(path));
    m_child = TRY(spawn({{TRY(ownProgram("vitrine-relay")), m_dataFolder},
                         {{STDERR_FILENO, STDERR_FILENO}, {relay::controlFd, listener.get()}}}));
    return connectUnix(path);
}

Result<void> RelaySlot::ensureRunning()
{
    if (m_channel && m_channel->isOpen())
        return {};
    m_replacement.reset();
    m_startedAt = m_loop.clock().steady();
    Result<UniqueFd> socket = m_child ? launch() : connectUnix(relay::socketPath(m_dataFolder));
    if (!socket)
        socket = launch();
    m_channel = std::make_unique<Channel>(m_loop, TRY(std::move(socket)), "vitrine-relay");
    m_channel->onClosed([this] {
        logLine("vitrine-relay has gone. Boxes reach nothing until another has started.");
        m_replacement =
            m_loop.after(m_loop.clock().steady() - m_startedAt < pause ? pause : 0ms, [this] { replace(); });
    });
    m_channel->call(relay::Keep(), Channel::noDeadline, [](const Result<Empty> &) {});
    for (const auto &[id, box] : m_boxes)
        restore(id, restoreTries);
    return {};
}

void RelaySlot::replace()
{
    const Result<void> running = ensureRunning();
    logFailure(running);
    if (!running)
        m_replacement = m_loop.after(patience, [this] { replace(); });
}

Registration RelaySlot::attach(const std::string &id, relay::Rules rules, int pidFd, UniqueFd network,
                               const Done<void> &done)
{
    const Result<void> running = ensureRunning();
    m_boxes[id] = {std::move(rules), pidFd, done};
    const auto answer = [this, id](const Result<void> &outcome) {
        if (const auto box = m_boxes.find(id); box != m_boxes.end() && box->second.first)
            std::exchange(box->second.first, nullptr)(outcome);
    };
    if (running)
        send(id, std::move(network), answer);
    else
        answer(running);
    return Registration([this, id] {
        if (const Done<void> unanswered = m_boxes.extract(id).mapped().first)
            unanswered(Error{ErrorCode::BoxStopped, "The box ended before it had its network.", "Start a new one."});
    });
}

void RelaySlot::send(const std::string &id, UniqueFd network, const Done<void> &done)
{
    const Attached &box = m_boxes.at(id);
    relay::Attach request{{id, box.rules}};
    request.attached.fds.push_back(TRY_ASYNC(done, duplicate(box.pidFd)));
    if (network)
        request.attached.fds.push_back(std::move(network));
    m_channel->call(std::move(request), patience,
                    [done](const Result<Empty> &attached) { done(attached ? Result<void>() : attached.error()); });
}

// The relay before may not have let go of its port in the box yet.
void RelaySlot::restore(const std::string &id, int triesLeft)
{
    send(id, {}, [this, id, triesLeft](const Result<void> &restored) {
        const auto box = m_boxes.find(id);
        if (restored || box == m_boxes.end())
            return;
        if (triesLeft == 0)
            return logFailure(restored);
        box->second.retry = m_loop.after(pause, [this, id, triesLeft] { restore(id, triesLeft - 1); });
    });
}

} // namespace vitrine::keeper
