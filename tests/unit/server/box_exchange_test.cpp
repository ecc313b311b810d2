#include "core/files.h"
#include "core/unix_socket.h"
#include "server/previews/box_exchange.h"
#include "support/test_registry.h"

#include <sys/socket.h>

using namespace vitrine;

namespace {

// The test is the server in the box, and moves the clock.
struct Rig
{
    Rig()
    {
        auto [near, far] = makeSocketPair().take();
        server = std::move(far);
        exchangeWithBox(loop, {.socket = std::move(near), .head = {"GET / HTTP/1.1\r\n\r\n"}, .used = [] {}},
                        [this](Result<HttpResponse> given) { response.emplace(std::move(given)); });
    }

    void say(std::string_view bytes)
    {
        QVERIFY(writeAll(server.get(), bytes));
        loop.dispatch();
    }

    bool isHungUp() const { return send(server.get(), "x", 1, MSG_NOSIGNAL) < 0; }

    EventLoop loop;
    UniqueFd server;
    std::optional<Result<HttpResponse>> response;
};

bool passes(const char *method, const char *site, const char *destination, const char *origin, const char *referer)
{
    const HttpRequest request{
        .method = method,
        .headers = {
            {"sec-fetch-site", site}, {"sec-fetch-dest", destination}, {"origin", origin}, {"referer", referer}}};
    return bool(checkCaller(request, [](std::string_view host) {
        return host == "same" ? PageOwner::SameBox : host == "other" ? PageOwner::OtherBox : PageOwner::Stranger;
    }));
}

} // namespace

class BoxExchangeTest : public QObject
{
    Q_OBJECT

private slots:
    void aHeadThatTricklesGetsNoMoreTime()
    {
        Rig rig;
        rig.say("HTTP/1.1 200 OK\r\n");
        rig.loop.advanceClock(previewHeadTimeout - 1min);
        rig.say("Another: header\r\n");
        QVERIFY(!rig.response);
        rig.loop.advanceClock(1min);
        QVERIFY(rig.response && !*rig.response);
        QVERIFY(rig.isHungUp());
    }

    void aBodyMayPauseButNotForEver()
    {
        Rig rig;
        rig.say("HTTP/1.1 200 OK\r\n\r\n");
        QVERIFY(rig.response && *rig.response);
        std::optional<Result<std::string>> piece;
        const auto read = [&] {
            piece.reset();
            (*rig.response)->stream->read([&piece](Result<std::string> given) { piece.emplace(std::move(given)); });
        };
        for (int event = 0; event < 3; ++event) {
            read();
            rig.loop.advanceClock(previewStallTimeout - 1min);
            rig.say("data: 1\n\n");
            QVERIFY(piece && piece->valueOr({}) == "data: 1\n\n");
        }
        read();
        rig.loop.advanceClock(previewStallTimeout);
        QVERIFY(piece && !*piece);
        rig.response.reset();
        QVERIFY(rig.isHungUp());
    }

    void onlyItsOwnBoxMayUseAPreview()
    {
        QVERIFY(passes("POST", "", "", "", ""));                                    // a program
        QVERIFY(passes("GET", "cross-site", "document", "", "http://other/"));      // a link
        QVERIFY(passes("POST", "cross-site", "document", "https://login", ""));     // a sign-in's form
        QVERIFY(passes("POST", "same-origin", "document", "null", ""));             // its own form
        QVERIFY(passes("GET", "same-site", "image", "", "http://same:1/a"));        // another of its services
        QVERIFY(!passes("POST", "same-site", "document", "http://other", ""));      // another box's form
        QVERIFY(!passes("POST", "cross-site", "document", "null", "http://same/")); // a form that hides its origin
        QVERIFY(!passes("GET", "", "", "https://site", ""));                        // a stranger's WebSocket
        QVERIFY(!passes("GET", "", "", "", "http://other/")); // without TLS, a browser sends no Sec-Fetch headers
    }
};

VITRINE_TEST(BoxExchangeTest)
#include "box_exchange_test.moc"
