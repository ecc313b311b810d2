#include "client/client.h"
#include "core/files.h"
#include "core/text.h"
#include "protocol/box_types.h"
#include "support/running_server.h"
#include "support/test_registry.h"
#include "transport/response_reader.h"

using namespace vitrine;
using test::RunningServer;
using Loss = HttpConnection::Loss;

class ClientTest : public QObject
{
    Q_OBJECT

    static Client clientOf(const RunningServer &server, int interrupt = -1)
    {
        return Client::of({"http://" + server.address().text(), "secret"}, interrupt).take();
    }

    static void describeRequest(const HttpRequest &request, const Respond &respond)
    {
        respond(jsonResponse(
            Json::object({{"id", concat(request.method, ' ', request.path, ' ', request.header("authorization"))}})));
    }

private slots:
    void readsAResponseCutAnywhere()
    {
        ResponseReader reader;
        std::string body;
        for (const char c : std::string_view("HTTP/1.1 404 Not Found\r\nTransfer-Encoding: chunked\r\n\r\n"
                                             "3\r\nabc\r\n2\r\nde\r\n0\r\n\r\n")) {
            QVERIFY(!reader.isComplete());
            body += *reader.feed({&c, 1});
        }
        COMPARE_TEXT(body, "abcde");
        QCOMPARE(reader.status(), 404);
        QVERIFY(reader.canReuse());
    }

    void tellsAResponseThatWasCutShort()
    {
        ResponseReader sized;
        COMPARE_TEXT(*sized.feed("HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nabc"), "abc");
        QVERIFY(!sized.finish());
        ResponseReader untilClosed;
        COMPARE_TEXT(*untilClosed.feed("HTTP/1.1 200 OK\r\n\r\nabc"), "abc");
        QVERIFY(untilClosed.finish() && !untilClosed.canReuse());
        QVERIFY(!ResponseReader().finish());
        QVERIFY(!ResponseReader().feed("SSH-2.0-Something\r\n"));
    }

    void makesTypedCallsAndReconnects()
    {
        RunningServer server(describeRequest);
        Client client = clientOf(server);
        for (int round = 0; round < 3; ++round) {
            const Result<StopResult> result = client.call(operations::stop, {"a/b c"});
            VERIFY_OK(result);
            COMPARE_TEXT(result->id, "DELETE /v1/boxes/a%2fb%20c Bearer secret");
            server.perform([] {});
            server.advanceClock(round * httpIdleTimeout);
        }
    }

    void passesOnTheEnginesError()
    {
        RunningServer server([](const HttpRequest &, const Respond &respond) {
            respond(errorResponse({ErrorCode::TakenOver, "Held.", "Wait.", {{"reason", "mine"}}}));
        });
        Client client = clientOf(server);
        const Error error = client.call(operations::list, {}).error();
        QVERIFY(error.code == ErrorCode::TakenOver && client.loss() == Loss::None);
        COMPARE_TEXT(error.details.at(0).second, "mine");
        const auto refuse = [](std::string_view) -> Result<void> { return Error{ErrorCode::Internal, "Written."}; };
        COMPARE_TEXT(client.download("https://elsewhere/v1/downloads/x", refuse).error().message, "Held.");
    }

    void getsTheRefusalOfABodyThatItIsStillSending()
    {
        RunningServer server(describeRequest);
        const Result<Client::Answer> answer = clientOf(server).send({"POST", "/", {}, std::string(32 << 20, ' ')});
        VERIFY_OK(answer);
        QCOMPARE(answer->status, 413);
    }

    void knowsWhetherTheServerMayHaveTheRequest()
    {
        std::promise<void> asked;
        auto server =
            std::make_unique<RunningServer>([&asked](const HttpRequest &, const Respond &) { asked.set_value(); });
        Client client = clientOf(*server);
        auto ended = std::async(std::launch::async, [&] {
            asked.get_future().wait();
            server.reset();
        });
        QVERIFY(!client.call(operations::list, {}) && client.loss() == Loss::AfterSending);
        ended.wait();
        QVERIFY(!client.call(operations::list, {}) && client.loss() == Loss::BeforeSending);
    }

    void anInterruptEndsTheWait()
    {
        const Pipe interrupt = makePipe().take();
        RunningServer server(
            [&interrupt](const HttpRequest &, const Respond &) { (void)writeAll(interrupt.write.get(), "!"); });
        Client client = clientOf(server, interrupt.read.get());
        QVERIFY(isInterruption(client.call(operations::list, {}).error()));
        QVERIFY(client.loss() == Loss::None);
    }
};

VITRINE_TEST(ClientTest)
#include "client_test.moc"
