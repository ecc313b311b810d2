#include "server/sessions.h"
#include "support/test_registry.h"

using namespace vitrine;

class SessionsTest : public QObject
{
    Q_OBJECT

private slots:
    void aCodeExpires()
    {
        EventLoop loop;
        Sessions sessions(loop);
        const std::string early = sessions.newCode();
        const std::string late = sessions.newCode();
        loop.advanceClock(Sessions::codeLifetime - 1min);
        VERIFY_OK(sessions.redeem(early));
        loop.advanceClock(1min);
        QVERIFY(!sessions.redeem(late));
        QVERIFY(!sessions.redeem(""));
    }

    void aSessionExpiresAndTellsItsStreams()
    {
        EventLoop loop;
        Sessions sessions(loop);
        const std::string token = sessions.redeem(sessions.newCode()).valueOr("");
        loop.advanceClock(Sessions::sessionLifetime - 1min);
        loop.dispatch(0ms);
        QVERIFY(sessions.find(token));
        const Cancellation ended = sessions.find(token).value_or(Cancellation());
        QVERIFY(!ended.isCancelled());
        loop.advanceClock(1min);
        QVERIFY(!sessions.find(token));
        loop.dispatch(0ms);
        QVERIFY(ended.isCancelled());
    }

    void theOldestCodeMakesRoom()
    {
        EventLoop loop;
        Sessions sessions(loop);
        std::vector<std::string> codes;
        for (std::size_t i = 0; i <= Sessions::maxKept; ++i)
            codes.push_back(sessions.newCode());
        QVERIFY(!sessions.redeem(codes[0]));
        VERIFY_OK(sessions.redeem(codes[1]));
    }
};

VITRINE_TEST(SessionsTest)
#include "sessions_test.moc"
