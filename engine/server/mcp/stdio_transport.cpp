#include "server/mcp/stdio_transport.h"

#include "core/files.h"
#include "core/text.h"
#include "server/mcp/json_rpc.h"

#include <cerrno>
#include <csignal>
#include <poll.h>

namespace vitrine {
namespace {

// Above all that an engine's settings allow, so that it is the engine that refuses, and names its setting.
constexpr std::size_t maxLineBytes = 64 << 20;
constexpr int maxDepth = 1024;
// After the input ends: time enough to answer a script that pipes its requests in.
constexpr Millis lastAnswersPatience = 5s;

// It uses poll(), and not the loop's own watches, because those refuse a regular file.
class StdioPeer
{
public:
    StdioPeer(McpServer &server, EventLoop &loop)
        : m_server(server)
        , m_loop(loop)
    {}
    ~StdioPeer() { m_lost.cancel(); }

    Result<void> run()
    {
        while (!m_gone && (m_inputOpen || m_unanswered > 0 || !m_output.empty())) {
            const bool takesInput = m_inputOpen && m_output.size() < maxLineBytes;
            std::array<pollfd, 3> watched{{{takesInput ? STDIN_FILENO : -1, POLLIN, 0},
                                           {m_loop.fd(), POLLIN, 0},
                                           {STDOUT_FILENO, short(m_output.empty() ? 0 : POLLOUT), 0}}};
            TRY(checked(TEMP_FAILURE_RETRY(poll(watched.data(), watched.size(), -1)), "wait for the client"));
            if (watched[0].revents != 0)
                read();
            if (watched[1].revents != 0)
                m_loop.dispatch();
            m_gone = m_gone || (watched[2].revents & (POLLERR | POLLHUP | POLLNVAL)) != 0;
            flush();
        }
        return {};
    }

private:
    void read()
    {
        std::array<char, 65536> block; // NOLINT(cppcoreguidelines-pro-type-member-init)
        const ssize_t count = ::read(STDIN_FILENO, block.data(), block.size());
        if (count < 0 && (errno == EAGAIN || errno == EINTR))
            return;
        if (count <= 0) {
            m_inputOpen = false;
            m_patience = m_loop.after(lastAnswersPatience, [this] { m_gone = true; });
            return endLine();
        }
        std::string_view bytes(block.data(), count);
        for (std::size_t end = 0; (end = bytes.find('\n')) != std::string_view::npos; bytes.remove_prefix(end + 1)) {
            extendLine(bytes.substr(0, end));
            endLine();
        }
        extendLine(bytes);
    }

    void extendLine(std::string_view bytes)
    {
        if (m_line.size() <= maxLineBytes)
            m_line += bytes;
    }

    void endLine()
    {
        const std::string line = std::exchange(m_line, {});
        if (trimmed(line).empty())
            return;
        const Error tooLong{ErrorCode::TooLarge, concat("The message is over ", maxLineBytes >> 20U, " MiB."),
                            "Send less at once."};
        const Result<Json> message = line.size() > maxLineBytes ? tooLong : Json::parse(line, maxDepth);
        if (!message)
            return send(mcp::errorMessage({}, mcp::RpcError::Parse, message.error()));
        ++m_unanswered;
        const auto finish = [this](const Json &response) {
            --m_unanswered;
            send(response);
        };
        m_server.receive(*message, m_session,
                         {[this](const Json &notification) { send(notification); }, finish, m_lost});
    }

    void send(const Json &message)
    {
        if (!message.isNull())
            m_output.append(message.dump()).append("\n");
    }

    void flush()
    {
        if (m_output.empty())
            return;
        const ssize_t count = write(STDOUT_FILENO, m_output.data(), m_output.size());
        if (count >= 0)
            m_output.erase(0, count);
        else if (errno != EAGAIN && errno != EINTR)
            m_gone = true;
    }

    McpServer &m_server;
    EventLoop &m_loop;
    McpSession m_session{"stdio", {}, {}};
    Cancellation m_lost;
    std::string m_line;
    std::string m_output;
    int m_unanswered = 0;
    bool m_inputOpen = true;
    bool m_gone = false;
    Registration m_patience;
};

} // namespace

Result<void> serveMcpOverStdio(McpServer &server, EventLoop &loop)
{
    std::signal(SIGPIPE, SIG_IGN);
    // A client may write without reading for a while; blocking on its pipe could leave both sides waiting.
    const int flags = fcntl(STDOUT_FILENO, F_GETFL);
    if (!isatty(STDOUT_FILENO))
        setNonBlocking(STDOUT_FILENO);
    Result<void> served = StdioPeer(server, loop).run();
    fcntl(STDOUT_FILENO, F_SETFL, flags);
    return served;
}

} // namespace vitrine
