// The live screen of a real box: when it connects, what it shows, and what reaches the box.
#include "desk.h"
#include "ui/screen/screen_view.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QLabel>
#include <QTabBar>
#include <QWheelEvent>

#include <csignal>

using namespace vitrine;
using namespace vitrine::ui;

class ScreenTest : public QObject
{
    Q_OBJECT

    const QColor m_green{"#207a50"};
    std::unique_ptr<test::Desk> m_desk;
    std::string m_id;

    ScreenView *view() const { return qobject_cast<ScreenView *>(m_desk->find("screen")); }

    // Shows a terminal that keeps every byte it gets, mouse buttons included, and turns blue once they match `glob`.
    void showRecorder(const std::string &glob = "*.")
    {
        m_desk->openTerminal(m_id, m_green.name().toStdString(),
                             "stty raw -echo; printf '\\e[?1000h\\e[?1006h'; touch /work/listening;"
                             "while [[ $got != "
                                 + glob
                                 + " ]] && read -rN1 byte; do got+=$byte; done;"
                                   "printf %s \"$got\" >/work/got; printf '\\e]11;#0000ff\\a'; sleep infinity");
        EVENTUALLY(m_desk->run(m_id, "test -e /work/listening").exitCode == 0);
        m_desk->window().go({Place::Box, m_id});
        EVENTUALLY(m_desk->share("screen", m_green) > 0.7);
    }

    void takeOver()
    {
        m_desk->click("control");
        EVENTUALLY(view() && view()->hasFocus());
    }

    QString recorded()
    {
        if (!test::eventually([this] { return m_desk->share("screen", Qt::blue) > 0.7; }))
            return "the last input never arrived";
        m_desk->click("control");
        m_desk->click("confirm");
        if (!test::eventually([this] { return m_desk->text("control") == "Take over"; }))
            return "control was not handed back";
        return QString::fromStdString(m_desk->run(m_id, "cat /work/got").out.value_or(""));
    }

private slots:
    void init()
    {
        m_desk = std::make_unique<test::Desk>();
        m_id = m_desk->startBox("Screen", "workstation");
    }
    void cleanup() { m_desk.reset(); }

    void lookingAtABoxDoesNotStartItsScreenButTakingOverDoes()
    {
        m_desk->window().go({Place::Box, m_id});
        m_desk->run(m_id, "true", "Drawing nothing");
        EVENTUALLY(m_desk->rows("steps").contains("Drawing nothing"));
        QCOMPARE(m_desk->text("screenState"), "Screen off");
        QVERIFY(!m_desk->call(operations::status, {m_id})->screenOn);

        takeOver();
        EVENTUALLY(m_desk->session().inventory().find(m_id)->screenOn);
        QCOMPARE(m_desk->text("screenDoing"), "You have control");
        QVERIFY(m_desk->share("screenDoing", color(Tone::Attention)) > 0.5);
        const Result<ExecResult> refused = m_desk->call(operations::exec, {.id = m_id, .cmd = "true"});
        QVERIFY(!refused);
        QCOMPARE(refused.error().code, ErrorCode::TakenOver);

        m_desk->click("control");
        m_desk->type("handBackMessage", "I signed in");
        m_desk->click("confirm");
        EVENTUALLY(m_desk->text("screenState") == "Live · view only · 1280 × 800");
        const ExecResult next = m_desk->run(m_id, "true");
        QVERIFY(!next.fromHuman.empty() && next.fromHuman.back().message.find("I signed in") != std::string::npos);

        // In a narrow window the note matters more than the screen's size.
        m_desk->run(m_id, "true", "Filling in the address form in Chromium");
        m_desk->window().resize(1024, 700);
        EVENTUALLY(m_desk->text("screenState") == "Live · view only");
        m_desk->window().resize(1440, 880);
        EVENTUALLY(m_desk->text("screenState").endsWith("1280 × 800"));
    }

    void keysArriveOnlyAfterTakingOver()
    {
        showRecorder();
        QTest::keyClicks(view(), "ignored");
        QTest::mouseClick(view(), Qt::LeftButton);
        takeOver();
        QTest::keyClicks(view(), "Ab -");
        QTest::sendKeyEvent(QTest::Click, view(), Qt::Key_Eacute, QString("é"), {});
        QTest::keyClick(view(), Qt::Key_Tab);
        QTest::keyClick(view(), Qt::Key_Backtab, Qt::ShiftModifier);
        QTest::keyClick(view(), Qt::Key_K, Qt::ControlModifier); // not the app's search
        QVERIFY(view()->hasFocus());
        QTest::keyClick(view(), '.');
        QCOMPARE(recorded(), "Ab -é\t\x1b[Z\x0b.");
    }

    void aKeyHeldWhenTheFocusLeavesIsReleased()
    {
        showRecorder();
        takeOver();
        QTest::keyPress(view(), Qt::Key_Alt);
        m_desk->find("note")->setFocus();
        view()->setFocus();
        QTest::keyClick(view(), 'a');
        QTest::keyClick(view(), Qt::Key_Escape, Qt::ShiftModifier);
        QVERIFY(!view()->hasFocus());
        view()->setFocus();
        QTest::keyClick(view(), '.');
        QCOMPARE(recorded(), "a.");
    }

    void theRecordingOfATakeoverCanBePaused()
    {
        showRecorder();
        takeOver();
        for (const char *next : {"Resume recording", "Pause recording"}) {
            m_desk->click("pauseRecording");
            EVENTUALLY(m_desk->text("pauseRecording") == next);
        }
    }

    void thePointerLandsOnThePixelThatIsUnderIt()
    {
        showRecorder("*'<65;'*M");
        takeOver();
        const QPointF spot = view()->fromScreen({900, 300});
        QTest::mouseClick(view(), Qt::RightButton, {}, spot.toPoint());
        for (int part = 0; part < 3; ++part) { // a touchpad's notch
            QWheelEvent turn(spot, view()->mapToGlobal(spot), {}, {0, -40}, {}, {}, Qt::NoScrollPhase, false);
            QApplication::sendEvent(view(), &turn);
        }
        QStringList buttons;
        for (const QString &report : recorded().split("\x1b[<", Qt::SkipEmptyParts))
            buttons << report.section(';', 0, 0) + report.back();
        QCOMPARE(buttons, QStringList({"2M", "2m", "65M"}));

        const QStringList at =
            QString::fromStdString(*m_desk->run(m_id, "eval $(xdotool getmouselocation --shell); echo -n $X $Y").out)
                .split(' ');
        QVERIFY2((QPoint(at.value(0).toInt(), at.value(1).toInt()) - QPoint(900, 300)).manhattanLength() <= 4,
                 qPrintable(at.join(',')));
    }

    void aHiddenScreenIsNotWatchedUntilItIsTakenOver()
    {
        showRecorder();
        const auto *state = qobject_cast<QLabel *>(m_desk->find("screenState"));
        QVERIFY(state->text().startsWith("Live"));
        qobject_cast<QTabBar *>(m_desk->find("tabs"))->setCurrentIndex(1);
        EVENTUALLY(!state->text().startsWith("Live"));
        takeOver();
    }

    void usingTheScreenExtendsATakeoverThatIsAboutToEnd()
    {
        m_desk->writeSettings("{\"takeoverMaxMin\": 5}");
        m_desk->killEngine(SIGTERM);
        EVENTUALLY(m_desk->find("connectionBanner"));
        m_desk->startEngine();
        showRecorder();
        takeOver();
        const auto until = [this] { return m_desk->session().inventory().find(m_id)->takeover->until; };
        const Timestamp first = until();
        QTest::keyClick(view(), 'a');
        EVENTUALLY(until() > first);
    }

    void theScreenComesBackAfterTheEngineIsKilled()
    {
        showRecorder();
        m_desk->killEngine(SIGKILL);
        EVENTUALLY(m_desk->text("screenState") == "Reconnecting…");
        m_desk->startEngine();
        m_desk->openTerminal(m_id, "#ff8800");
        EVENTUALLY(m_desk->share("screen", QColor("#ff8800")) > 0.7);
    }
};

VITRINE_TEST(ScreenTest)
#include "screen_test.moc"
