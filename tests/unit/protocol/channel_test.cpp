#include "core/files.h"
#include "core/unix_socket.h"
#include "protocol/channel.h"
#include "support/test_registry.h"

using namespace vitrine;

namespace {

struct Echo
{
    static constexpr std::string_view type = "echo";
    using Reply = Echo;
    std::string text;
    Attachments attached;
    void describe(Fields &f) { f.add("text", text); }
};

struct FutureEcho : Echo
{
    int needs = 0;
    int neededVersion() const { return needs; }
};

// A channel whose other end the test plays.
struct Rig
{
    explicit Rig(std::size_t maxFrameBytes = Channel::defaultMaxFrameBytes)
    {
        auto [ours, theirs] = makeSocketPair().take();
        channel = std::make_unique<Channel>(loop, std::move(ours), "the peer", maxFrameBytes);
        peer = std::move(theirs);
    }

    void ask(Echo echo = {}, Millis deadline = Channel::noDeadline)
    {
        channel->call(std::move(echo), deadline, [this](Result<Echo> reply) { answers.push_back(std::move(reply)); });
    }

    Result<Echo> &answer()
    {
        while (answers.empty())
            loop.dispatch(1s);
        return answers.front();
    }

    EventLoop loop;
    std::unique_ptr<Channel> channel;
    UniqueFd peer;
    std::vector<Result<Echo>> answers;
};

std::string lengths(std::uint32_t header, std::uint32_t payload, std::uint32_t fds)
{
    const std::uint32_t all[] = {header, payload, fds};
    return {reinterpret_cast<const char *>(all), sizeof all};
}

} // namespace

class ChannelTest : public QObject
{
    Q_OBJECT

private slots:
    void aRequestThatNeedsALaterVersionIsRefusedWhole()
    {
        Rig rig;
        Channel helper(rig.loop, std::move(rig.peer), "the engine");
        int carriedOut = 0;
        helper.onRequest<Echo>([&carriedOut](Echo echo, const Done<Echo> &done) {
            ++carriedOut;
            done(std::move(echo));
        });
        for (const int needs : {Channel::version + 1, Channel::version}) {
            rig.channel->call(FutureEcho{{}, needs}, Channel::noDeadline,
                              [&rig](Result<Echo> reply) { rig.answers.push_back(std::move(reply)); });
        }
        while (rig.answers.size() < 2)
            rig.loop.dispatch(1s);
        QVERIFY(!rig.answers[0] && rig.answers[1]);
        QCOMPARE(rig.answers[0].error().hint, "Start a new box.");
        QCOMPARE(carriedOut, 1);
    }

    void carriesLargePayloadsAndDescriptors()
    {
        Rig rig;
        Channel peer(rig.loop, std::move(rig.peer), "the test");
        peer.onRequest<Echo>([](Echo echo, const Done<Echo> &done) { done(std::move(echo)); });
        Pipe pipe = makePipe().take();
        Echo echo{"hello", {std::string(5 << 20, 'x')}};
        echo.attached.fds.push_back(std::move(pipe.write));
        rig.ask(std::move(echo));
        VERIFY_OK(rig.answer());
        COMPARE_TEXT(rig.answer()->text, "hello");
        QCOMPARE(rig.answer()->attached.payload.size(), 5U << 20U);
        VERIFY_OK(writeAll(std::exchange(rig.answer()->attached.fds.at(0), {}).get(), "through"));
        COMPARE_TEXT(*readAll(pipe.read.get()), "through");
    }

    void aRequestThatThePeerDoesNotKnowFailsAndTheChannelGoesOn()
    {
        Rig rig;
        const Channel peer(rig.loop, std::move(rig.peer), "the test");
        rig.ask();
        QVERIFY(rig.answer().error().message.find("\"echo\"") != std::string::npos);
        QVERIFY(rig.channel->isOpen());
    }

    void aDeadlineAnswersOnceAndALateReplyIsDropped()
    {
        Rig rig;
        rig.ask({}, 1h);
        rig.loop.advanceClock(59min);
        QVERIFY(rig.answers.empty());
        rig.loop.advanceClock(1min);
        QCOMPARE(rig.answers.at(0).error().code, ErrorCode::Unavailable);
        VERIFY_OK(writeAll(rig.peer.get(), encodeFrame({Json::object({{"replyTo", 1}, {"body", Json::object()}})})));
        rig.loop.dispatch(1s);
        QCOMPARE(rig.answers.size(), 1U);
    }

    void nonsenseClosesTheChannel()
    {
        for (const std::string &bytes :
             {lengths(UINT32_MAX, UINT32_MAX, 0), lengths(2, 5000, 0), lengths(2, 0, 0) + "[]", lengths(2, 0, 0) + "{x",
              lengths(2, 0, 1) + "{}", lengths(2, 0, 9) + "{}"}) {
            Rig rig(4096);
            bool closed = false;
            rig.channel->onClosed([&closed] { closed = true; });
            rig.ask();
            VERIFY_OK(writeAll(rig.peer.get(), bytes));
            QCOMPARE(rig.answer().error().code, ErrorCode::Unavailable);
            QVERIFY(closed && !rig.channel->isOpen());
        }
    }

    void aCallbackMayDestroyTheChannel()
    {
        Rig rig;
        rig.channel->call(Echo(), Channel::noDeadline, [&rig](const Result<Echo> &) { rig.channel.reset(); });
        rig.ask();
        rig.peer.reset();
        while (rig.channel)
            rig.loop.dispatch(1s);
        QVERIFY(rig.answers.empty());
    }

    void framesMayArriveInAnyPieces()
    {
        const std::string frame = encodeFrame({Json::object({{"id", 7}}), {"payload"}});
        FrameDecoder decoder(100);
        std::string seen;
        for (const char byte : frame + frame) {
            VERIFY_OK(decoder.feed({&byte, 1}, {}));
            if (const std::optional<Frame> next = decoder.next().take())
                seen += next->header.dump() + next->attached.payload;
        }
        COMPARE_TEXT(seen, R"({"id":7}payload{"id":7}payload)");
    }
};

VITRINE_TEST(ChannelTest)
#include "channel_test.moc"
