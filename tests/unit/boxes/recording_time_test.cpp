// When recordings end by themselves: a real screen, and a clock that is moved on.
#include "core/files.h"
#include "support/test_registry.h"
#include "timed_engine.h"

using namespace vitrine;
using namespace vitrine::test;

class RecordingTimeTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<TimedEngine> m_engine;

    Json stepOf(const std::string &id, const std::string &note)
    {
        const Json page = m_engine->call(operations::steps, about(id));
        for (const Json &step : page["steps"].items()) {
            if (step["note"].toString() == note)
                return step;
        }
        return {};
    }
    bool keeps(const std::string &id, const std::string &note, std::size_t count)
    {
        return m_engine->eventually([&] { return stepOf(id, note)["media"].items().size() == count; });
    }
    bool isBeingWritten()
    {
        return m_engine->eventually(
            [&] { return !listFolder(m_engine->folder().path() + "/recording").valueOr({}).empty(); });
    }

private slots:
    void init() { m_engine = std::make_unique<TimedEngine>(); }
    void cleanup() { m_engine.reset(); }

    void aCommandIsRecordedForTenMinutesAndStillGetsItsScreenshot()
    {
        const std::string id =
            m_engine->call(operations::start, Json::object({{"image", "workstation"}}))["id"].toString();
        const char *cmd = "xterm -bg red >/dev/null 2>&1 & until [ -e go ]; do sleep 0.02; done";
        const auto running = m_engine->begin(
            operations::exec, about(id, Json::object({{"cmd", cmd}, {"note", "Long"}, {"timeoutSec", 3600}})));
        QVERIFY(isBeingWritten());
        m_engine->pass(9min);
        QVERIFY(!stepOf(id, "Long").find("lost"));
        m_engine->pass(1min);
        QVERIFY(keeps(id, "Long", 1));
        COMPARE_TEXT(stepOf(id, "Long")["lost"].toString(), "Only the first 10 minutes were recorded.");
        QVERIFY(!stepOf(id, "Long").find("ok"));

        m_engine->call(operations::exec, about(id, Json::object({{"cmd", "touch go"}, {"readOnly", true}})));
        QVERIFY(m_engine->await(running));
        QVERIFY(keeps(id, "Long", 2));
    }

    void aForgottenRecordingIsStoppedAnHourAfterTheLastUse()
    {
        const std::string id = m_engine->startBox();
        m_engine->call(operations::shot, about(id, Json::object({{"record", "start"}, {"note", "Tour"}})));
        QVERIFY(isBeingWritten());
        m_engine->pass(30min);
        m_engine->call(operations::exec, about(id, Json::object({{"cmd", "true"}, {"readOnly", true}})));
        m_engine->pass(59min);
        QVERIFY(!stepOf(id, "Tour").find("ok"));
        m_engine->pass(2min);
        QVERIFY(keeps(id, "Tour", 2));
        QVERIFY(stepOf(id, "Tour")["ok"].toBool());
        m_engine->pass(11min);
        COMPARE_TEXT(m_engine->stateOf(id), "frozen");
    }
};

VITRINE_TEST(RecordingTimeTest)
#include "recording_time_test.moc"
