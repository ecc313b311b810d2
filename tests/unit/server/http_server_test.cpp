#include "core/files.h"
#include "core/text.h"
#include "support/running_server.h"
#include "support/test_registry.h"

#include <QtCore/qtestsupport_core.h>

#include <arpa/inet.h>
#include <atomic>
#include <poll.h>

using namespace vitrine;
using test::RunningServer;

namespace {

constexpr std::string_view get = "GET / HTTP/1.1\r\nHost: x\r\n\r\n";
constexpr std::string_view handshake =
    "GET / HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
constexpr int pieceBytes = 1 << 20;

UniqueFd dial(const RunningServer &server, std::string_view request)
{
    UniqueFd client(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const sockaddr_in address{AF_INET, htons(server.address().port.value_or(0)), {htonl(INADDR_LOOPBACK)}};
    if (connect(client.get(), reinterpret_cast<const sockaddr *>(&address), sizeof address) != 0
        || !writeAll(client.get(), request))
        qFatal("Cannot reach the test's server");
    return client;
}

bool isReady(const UniqueFd &client, short events, int patienceMs = 0)
{
    pollfd watched{client.get(), events, 0};
    return poll(&watched, 1, patienceMs) > 0;
}

// Up to and including `end`, or to the end of the connection.
std::string readUntil(const UniqueFd &client, std::string_view end = "never sent")
{
    std::string text;
    for (char c = 0; !text.ends_with(end) && isReady(client, POLLIN, 30'000) && read(client.get(), &c, 1) == 1;)
        text += c;
    return text;
}

// Counts what a stream has been asked for.
struct Counts
{
    std::atomic<int> reads = 0;
    std::atomic<int> writes = 0;
    std::atomic<bool> destroyed = false;
};

// Never ends, and never takes a message off the writer's hands.
class Endless : public ByteSource, public MessageStream
{
public:
    explicit Endless(Counts &counts)
        : m_counts(counts)
    {}
    ~Endless() override { m_counts.destroyed = true; }

    void read(Done<std::string> done) override { ++m_counts.reads, done(std::string(pieceBytes, 'x')); }
    void read(Done<std::optional<Message>> done) override
    {
        ++m_counts.reads, done(Message{std::string(pieceBytes, 'x')});
    }
    void write(Message, Done<void>) override { ++m_counts.writes; }

private:
    Counts &m_counts;
};

class Pieces : public ByteSource
{
public:
    explicit Pieces(std::vector<Result<std::string>> pieces)
        : m_pieces(std::move(pieces))
    {}
    void read(Done<std::string> done) override { done(m_pieces.at(m_next++)); }

private:
    std::vector<Result<std::string>> m_pieces;
    std::size_t m_next = 0;
};

void echo(const HttpRequest &request, const Respond &respond)
{
    respond({.body = concat('<', request.body, '>')});
}

} // namespace

class HttpServerTest : public QObject
{
    Q_OBJECT

    static std::string streamed(const std::vector<Result<std::string>> &pieces, std::optional<std::int64_t> size)
    {
        RunningServer server([&](const HttpRequest &, const Respond &respond) {
            respond({.stream = std::make_shared<Pieces>(pieces), .streamSize = size});
        });
        const UniqueFd client = dial(server, "GET / HTTP/1.1\r\nConnection: close\r\n\r\n");
        readUntil(client, "\r\n\r\n");
        return readUntil(client);
    }

    // Gives the server many turns in which it could run ahead.
    static void letRun(RunningServer &server)
    {
        for (int turn = 0; turn < 500; ++turn)
            server.perform([] {});
    }

private slots:
    void closesAConnectionThatStalls()
    {
        RunningServer server(echo);
        for (const char *start : {"", "GET / HT", "POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\nhalf"}) {
            const UniqueFd client = dial(server, start);
            QTRY_VERIFY((server.advanceClock(httpRequestTimeout), isReady(client, POLLIN)));
            COMPARE_TEXT(readUntil(client), "");
        }
    }

    void keepsAnIdleConnectionForAWhile()
    {
        RunningServer server(echo);
        const UniqueFd client = dial(server, get);
        readUntil(client, "<>");
        letRun(server);
        server.advanceClock(httpIdleTimeout / 2);
        QVERIFY(!isReady(client, POLLIN));
        server.advanceClock(httpIdleTimeout / 2);
        QVERIFY(isReady(client, POLLIN, 30'000));
    }

    void waitsForASlowAnswerUntilTheClientLeaves()
    {
        std::atomic<bool> asked = false;
        Cancellation cancellation;
        Respond late;
        RunningServer server([&](const HttpRequest &request, Respond respond) {
            cancellation = request.cancellation;
            late = std::move(respond);
            asked = true;
        });
        const auto isCancelled = [&] {
            bool cancelled = false;
            server.perform([&] { cancelled = cancellation.isCancelled(); });
            return cancelled;
        };
        UniqueFd client = dial(server, get);
        QTRY_VERIFY(asked);
        server.advanceClock(24h);
        QVERIFY(!isCancelled());
        client.reset();
        QTRY_VERIFY(isCancelled());
        server.perform([&] { late({}); });
    }

    void framesStreams()
    {
        COMPARE_TEXT(streamed({"0123456789a", "b", ""}, {}), "b\r\n0123456789a\r\n1\r\nb\r\n0\r\n\r\n");
        COMPARE_TEXT(streamed({"abc", "def"}, 5), "abcde");
        COMPARE_TEXT(streamed({""}, 0), "");
    }

    void aStreamThatFailsDoesNotLookWhole()
    {
        COMPARE_TEXT(streamed({"abc", Error{ErrorCode::Internal, "The test's stream fails here."}}, {}),
                     "3\r\nabc\r\n");
        COMPARE_TEXT(streamed({"abc", ""}, 5), "abc");
    }

    void aHeaderCannotAddAnother()
    {
        RunningServer server([](const HttpRequest &, const Respond &respond) {
            respond({.headers = {{"Content-Type", "text/plain\r\nSet-Cookie: a=b"}}});
        });
        const std::string head = readUntil(dial(server, get), "\r\n\r\n");
        QVERIFY(head.find("text/plain\r\n") != std::string::npos && head.find("Cookie") == std::string::npos);
    }

    void aSlowReaderHoldsBackTheStream()
    {
        for (const std::string_view request : {get, handshake}) {
            Counts counts;
            RunningServer server([&counts](const HttpRequest &asked, const Respond &respond) {
                const auto endless = std::make_shared<Endless>(counts);
                respond(asked.wantsWebSocket ? HttpResponse{.webSocket = endless} : HttpResponse{.stream = endless});
            });
            UniqueFd client = dial(server, request);
            QTRY_VERIFY(counts.reads > 0);
            letRun(server);
            QVERIFY(counts.reads < 64); // what the kernel's buffers hold
            client.reset();
            QTRY_VERIFY(counts.destroyed);
        }
    }

    void aSlowStreamHoldsBackTheWebSocket()
    {
        Counts counts;
        RunningServer server([&counts](const HttpRequest &, const Respond &respond) {
            respond({.webSocket = std::make_shared<Endless>(counts)});
        });
        const UniqueFd client = dial(server, handshake);
        QVERIFY(readUntil(client, "\r\n\r\n").starts_with("HTTP/1.1 101"));
        const std::string frame("\x82\x81\0\0\0\0x", 7);
        VERIFY_OK(writeAll(client.get(), frame + frame + frame));
        QTRY_VERIFY(counts.writes > 0);
        letRun(server);
        QCOMPARE(counts.writes, 1);
    }
};

VITRINE_TEST(HttpServerTest)
#include "http_server_test.moc"
