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

    void onlyItsOwnBoxMayUseAPreview_data()
    {
        QTest::addColumn<QString>("method");
        QTest::addColumn<QString>("site");
        QTest::addColumn<QString>("destination");
        QTest::addColumn<QString>("origin");
        QTest::addColumn<QString>("referer");
        QTest::addColumn<bool>("allowed");
        // clang-format off
        QTest::newRow("a program") << "POST" << "" << "" << "" << "" << true;
        QTest::newRow("a link from another box") << "GET" << "cross-site" << "document" << "" << "http://other/" << true;
        QTest::newRow("a sign-in's form") << "POST" << "cross-site" << "document" << "https://login" << "" << true;
        QTest::newRow("its own form") << "POST" << "same-origin" << "document" << "null" << "" << true;
        QTest::newRow("a sibling's image") << "GET" << "same-site" << "image" << "" << "http://same:1/a" << true;
        QTest::newRow("another box's form") << "POST" << "same-site" << "document" << "http://other" << "" << false;
        QTest::newRow("a nameless form") << "POST" << "cross-site" << "document" << "null" << "http://same/" << false;
        QTest::newRow("a stranger's socket") << "GET" << "" << "" << "https://site" << "" << false;
        QTest::newRow("another box, without TLS") << "GET" << "" << "" << "" << "http://other/" << false;
        // clang-format on
    }

    void onlyItsOwnBoxMayUseAPreview()
    {
        const auto text = [](const char *column) {
            return static_cast<const QString *>(QTest::qData(column, QMetaType::QString))->toStdString();
        };
        const HttpRequest request{.method = text("method"),
                                  .headers = {{"sec-fetch-site", text("site")},
                                              {"sec-fetch-dest", text("destination")},
                                              {"origin", text("origin")},
                                              {"referer", text("referer")}}};
        const auto ownerOf = [](std::string_view host) {
            return host == "same" ? PageOwner::SameBox : host == "other" ? PageOwner::OtherBox : PageOwner::Stranger;
        };
        QTEST(bool(checkCaller(request, ownerOf)), "allowed");
    }
};

VITRINE_TEST(BoxExchangeTest)
#include "box_exchange_test.moc"
