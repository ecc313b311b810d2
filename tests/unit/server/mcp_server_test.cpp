#include "core/text.h"
#include "server/mcp/mcp_server.h"
#include "support/test_registry.h"

using namespace vitrine;

namespace {

// A server with one tool, whose calls the test completes, and one client of it.
struct Conversation
{
    struct Waiting
    {
        Call call;
        Done<Json> done;
    };

    void send(std::string_view text, McpSession &from)
    {
        server->receive(*Json::parse(text), from,
                        {[this](const Json &notification) { beats.push_back(notification); },
                         [this](const Json &response) { responses.push_back(response); }, lost});
    }
    void send(std::string_view text) { send(text, session); }

    void call(int id, std::string_view meta = "{}")
    {
        send(concat(R"({"jsonrpc":"2.0","id":)", id, R"(,"method":"tools/call","params":{"name":"wait","_meta":)", meta,
                    "}}"));
    }

    McpTool tool()
    {
        return {Json::object({{"name", "wait"}}), [this](const Call &caller, const Json &, Done<Json> done) {
                    waiting.push_back({caller, std::move(done)});
                }};
    }

    EventLoop loop;
    McpSession session{"one", {}, {}};
    Cancellation lost;
    std::vector<Waiting> waiting;
    std::vector<Json> beats;
    std::vector<Json> responses;
    std::unique_ptr<McpServer> server = std::make_unique<McpServer>(loop, McpServerInfo{"test"}, fixedTools({tool()}));
};

constexpr std::string_view cancelFirst =
    R"({"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}})";

} // namespace

class McpServerTest : public QObject
{
    Q_OBJECT

private slots:
    void answersCallsInTheOrderInWhichTheyEnd()
    {
        Conversation talk;
        talk.call(1);
        talk.call(2);
        talk.waiting.at(1).done(Json::object());
        talk.waiting.at(0).done(Error{ErrorCode::NotFound, "Gone."});
        QCOMPARE(talk.responses.at(0)["id"].toInteger(), 2);
        const Json &failure = talk.responses.at(1)["result"];
        QVERIFY(failure["isError"].toBool());
        COMPARE_TEXT(failure["structuredContent"]["error"]["code"].toString(), "not_found");
        QVERIFY(!failure["structuredContent"]["error"]["hint"].toString().empty());
    }

    void progressGrowsAndStopsWithTheCall()
    {
        Conversation talk;
        talk.call(1, R"({"progressToken":"p"})");
        talk.call(2);
        talk.loop.advanceClock(mcpHeartbeat);
        QCOMPARE(talk.beats.size(), 2U);
        QVERIFY(talk.beats[1].isNull()); // the second call asked for no progress
        talk.waiting.at(1).done(Json::object());
        talk.loop.advanceClock(mcpHeartbeat);
        talk.waiting.at(0).done(Json::object());
        talk.loop.advanceClock(mcpHeartbeat);
        QCOMPARE(talk.beats.size(), 3U);
        COMPARE_TEXT(talk.beats[2]["params"]["progressToken"].toString(), "p");
        QVERIFY(talk.beats[2]["params"]["progress"].toReal() > talk.beats[0]["params"]["progress"].toReal());
    }

    void aCancelledCallIsNeverAnswered()
    {
        Conversation talk;
        talk.call(1, R"({"progressToken":1})");
        talk.send(cancelFirst);
        QVERIFY(talk.waiting.at(0).call.cancellation.isCancelled());
        talk.loop.advanceClock(mcpHeartbeat);
        talk.waiting.at(0).done(Json::object());
        QVERIFY(talk.beats.empty());
        QVERIFY(talk.responses == std::vector<Json>(2)); // the call and the notification, each ended with nothing
    }

    void onlyItsOwnSessionCancelsACall()
    {
        Conversation talk;
        talk.call(1);
        talk.session.id.clear();
        talk.call(1);
        McpSession other{"two", {}, {}};
        talk.send(cancelFirst, other);
        talk.send(cancelFirst);
        QVERIFY(!talk.waiting.at(0).call.cancellation.isCancelled());
        QVERIFY(!talk.waiting.at(1).call.cancellation.isCancelled());
    }

    void losingTheClientOrTheServerCancels()
    {
        Conversation talk;
        talk.call(1);
        std::exchange(talk.lost, {}).cancel();
        QVERIFY(talk.waiting.at(0).call.cancellation.isCancelled());
        talk.call(2);
        talk.server.reset();
        QVERIFY(talk.waiting.at(1).call.cancellation.isCancelled());
        talk.waiting.at(1).done(Json::object());
        QCOMPARE(talk.responses.size(), 1U);
    }

    void theClientsNameReachesTheToolAsOneLine()
    {
        Conversation talk;
        talk.send(R"({"jsonrpc":"2.0","id":0,"method":"initialize",
                      "params":{"protocolVersion":"2025-06-18","clientInfo":{"name":"old\nclient\u001b"}}})");
        talk.call(1);
        talk.call(2, R"({"io.modelcontextprotocol/protocolVersion":"2026-07-28",
                         "io.modelcontextprotocol/clientCapabilities":{}})");
        COMPARE_TEXT(talk.waiting.at(0).call.client, "old client");
        COMPARE_TEXT(talk.waiting.at(1).call.client, ""); // a stateless request owes nothing to an earlier one
        QVERIFY(talk.waiting[0].call.overMcp && talk.waiting[0].call.role == Role::Agent);
    }

    void aBatchIsAnsweredWhenItsLastCallEnds()
    {
        Conversation talk;
        talk.send(R"([{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"wait"}},
                      {"jsonrpc":"2.0","method":"notifications/initialized"},
                      {"jsonrpc":"2.0","id":2,"method":"ping"}, 3])");
        QVERIFY(talk.responses.empty());
        talk.waiting.at(0).done(Json::object());
        QCOMPARE(talk.responses.at(0).items().size(), 3U);
    }
};

VITRINE_TEST(McpServerTest)
#include "mcp_server_test.moc"
