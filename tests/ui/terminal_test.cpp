// The Terminal and Processes tabs, with a real shell and real jobs.
#include "access.h"
#include "desk.h"
#include "protocol/procs_types.h"
#include "ui/terminal/box_shell.h"
#include "ui/terminal/terminal_view.h"

#include <QApplication>
#include <QClipboard>
#include <QTreeView>

#include <csignal>

using namespace vitrine;
using namespace vitrine::ui;

class TerminalTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<test::Desk> m_desk;
    std::string m_id;

    TerminalView *view() const { return qobject_cast<TerminalView *>(m_desk->find("terminal")); }
    bool shows(const QString &line) const { return m_desk->text("terminal").split('\n').contains(line); }
    void enter(const QString &command) const { m_desk->type("terminal", command + '\r'); }
    QString read(const std::string &cmd) { return QString::fromStdString(m_desk->run(m_id, cmd).out.value_or("")); }

    void openTab(const QString &title)
    {
        m_desk->window().go({Place::Box, m_id});
        m_desk->openTab(title);
    }

    std::string startJob(const std::string &note, const std::string &cmd)
    {
        return m_desk->call(operations::exec, {.id = m_id, .note = note, .cmd = cmd, .background = true})->bgId;
    }

    QStringList jobs() const
    {
        QStringList rows;
        const auto *table = qobject_cast<QTreeView *>(m_desk->find("jobs"));
        for (int row = 0; table && row < table->model()->rowCount(); ++row)
            rows << table->model()->index(row, 0).data().toString() + ": "
                        + table->model()->index(row, 1).data().toString();
        return rows;
    }

private slots:
    void initTestCase()
    {
        m_desk = std::make_unique<test::Desk>();
        m_id = m_desk->startBox("Shell", "workstation");
    }
    void cleanupTestCase() { m_desk.reset(); }

    void jobsAreListedFollowedAndStopped()
    {
        openTab("Processes");
        EVENTUALLY(m_desk->text("processesTitle") == "No background commands");
        startJob("A <b>server</b>", "mkfifo /tmp/go; printf 'one\\n\\e[41m   \\e[m\\n'; cat /tmp/go; sleep infinity");
        EVENTUALLY(jobs() == QStringList{"A <b>server</b>: Running"});
        EVENTUALLY(m_desk->text("jobLog").startsWith("one\n") && m_desk->share("jobLog", QColor("#f0616d")) > 0);
        m_desk->run(m_id, "echo two >/tmp/go");
        EVENTUALLY(m_desk->text("jobLog").startsWith("one\n\ntwo\n"));
        QCOMPARE(test::accessProblems(m_desk->window()), QStringList());

        // Nothing but the job's own end announces it.
        const std::string flood = startJob("A flood", "seq 400000; exec sleep infinity");
        EVENTUALLY(jobs().value(0) == "A flood: Running");
        QVERIFY(m_desk->text("jobCommand").startsWith("mkfifo"));
        QVERIFY(m_desk->call(operations::procs, {.id = m_id,
                                                 .action = ProcsAction::Wait,
                                                 .bgId = flood,
                                                 .until = WaitUntil::Ready,
                                                 .ready = {.log = "^400000$"}}));
        QVERIFY(m_desk->call(operations::procs,
                             {.id = m_id, .action = ProcsAction::Signal, .bgId = flood, .signal = "SIGKILL"}));
        EVENTUALLY(jobs().value(0) == "A flood: Stopped");

        m_desk->click("stopJob");
        m_desk->click("confirm");
        EVENTUALLY(jobs().value(1) == "A <b>server</b>: Stopped");
        QVERIFY(!m_desk->find("stopJob"));
        QCOMPARE(m_desk->call(operations::steps, {m_id})->steps.at(0).actor, Actor::Human);

        QTest::keyClick(m_desk->find("jobs"), Qt::Key_Up);
        EVENTUALLY(m_desk->text("jobLog").trimmed().endsWith("399999\n400000"));
        QTest::keyClick(m_desk->find("jobLog"), Qt::Key_Home);
        QVERIFY(m_desk->text("jobLog").section('\n', 0, 0).toInt() > 380'000);
    }

    void aShellRunsAsThePersonAndLeavesTheAgentsNotes()
    {
        const std::size_t before = m_desk->call(operations::steps, {m_id})->steps.size();
        bool noted = false;
        m_desk->session().perform(operations::note, {m_id, "For the agent"}, this, [&noted](bool) { noted = true; });
        EVENTUALLY(noted);
        openTab("Terminal");
        enter("PS1='$ '; locale charmap");
        EVENTUALLY(shows("UTF-8"));
        QCOMPARE(test::accessProblems(m_desk->window()), QStringList());

        const Result<StepPage> page = m_desk->call(operations::steps, {m_id});
        QCOMPARE(page->steps.size(), before + 2);
        QCOMPARE(page->steps[0].note, "Opened a terminal");
        QCOMPARE(page->steps[0].actor, Actor::Human);
        QCOMPARE(m_desk->session().inventory().find(m_id)->recentNotes.back(), "A flood");
        QCOMPARE(m_desk->run(m_id, "true").fromHuman.size(), 1U);
    }

    void coloursAreExactAndTheClipboardIsOutOfReach()
    {
        QGuiApplication::clipboard()->setText("mine");
        enter(
            R"(clear; printf '\e]52;c;ZXZpbA==\a\e]52;c;?\a\e[48;2;18;52;86m\e[K\n\e[48;5;208m\e[K\e[m\n'; echo do''ne)");
        EVENTUALLY(shows("done"));
        QVERIFY(m_desk->share("terminal", QColor(18, 52, 86)) > 0.01);
        QVERIFY(m_desk->share("terminal", QColor(255, 135, 0)) > 0.01);
        EVENTUALLY(m_desk->text("terminal").trimmed() == "done\n$");
        QCOMPARE(QGuiApplication::clipboard()->text(), "mine");
    }

    void textGoesInByPasteAndInputMethodAndOutBySelection()
    {
        QGuiApplication::clipboard()->setText("clear\necho 测试 é 🙂");
        QTest::keyClick(view(), Qt::Key_V, Qt::ControlModifier | Qt::ShiftModifier);
        EVENTUALLY(shows("echo 测试 é 🙂") && shows("done")); // bracketed, so nothing has run
        QInputMethodEvent composing("ni", {});
        QInputMethodEvent committed;
        committed.setCommitString("你");
        QApplication::sendEvent(view(), &composing);
        QApplication::sendEvent(view(), &committed);
        enter("");
        EVENTUALLY(m_desk->text("terminal").startsWith("测试 é 🙂你\n"));

        QTest::mousePress(view(), Qt::LeftButton, {}, view()->rectOf({0, 0}).topLeft());
        QTest::mouseRelease(view(), Qt::LeftButton, {}, view()->rectOf({9, 0}).topLeft());
        QTest::keyClick(view(), Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(QGuiApplication::clipboard()->text(), "测试 é 🙂");
    }

    void aProgramGetsTheMouseAndTheSize()
    {
        enter(
            R"(clear; stty -echo; printf '\e[?1000;1006hrea''dy\n'; read -d m at; printf '\e[?1000l%s\n' ${at: -6}; stty echo)");
        EVENTUALLY(shows("ready"));
        QTest::mouseClick(view(), Qt::LeftButton, {}, view()->rectOf({6, 2}).center());
        EVENTUALLY(shows("<0;7;3"));

        m_desk->window().resize(1100, 720);
        EVENTUALLY(m_desk->window().width() == 1100 && view()->width() < 900);
        const QSize cell = view()->rectOf({}).size();
        enter("stty size");
        EVENTUALLY(shows(
            QString("%1 %2").arg((view()->height() - 20) / cell.height()).arg((view()->width() - 28) / cell.width())));
    }

    void fullScreenProgramsWorkAndLeaveTheScrollback()
    {
        enter("clear; seq 300; seq 1000 2000 | less; top -d 99; echo le''ft");
        EVENTUALLY(m_desk->text("terminal").startsWith("1000\n"));
        m_desk->type("terminal", "G");
        EVENTUALLY(shows("2000"));
        m_desk->type("terminal", "q");
        EVENTUALLY(m_desk->text("terminal").startsWith("top - ") && m_desk->text("terminal").contains("vitrine-b"));
        m_desk->type("terminal", "q");
        EVENTUALLY(shows("left"));
        QTest::keyClick(view(), Qt::Key_Home, Qt::ShiftModifier);
        QVERIFY(m_desk->text("terminal").startsWith("1\n2\n"));
    }

    void aFloodCanBeInterrupted()
    {
        enter("clear; yes flood");
        EVENTUALLY(m_desk->text("terminal").count("flood\n") > 10);
        QTest::keyClick(view(), Qt::Key_C, Qt::ControlModifier);
        EVENTUALLY(shows("$"));
    }

    void itSurvivesPagesTakeoversAndTheEngine()
    {
        enter("clear; kept=yes; echo bef''ore");
        EVENTUALLY(shows("before"));
        m_desk->window().go({Place::Overview});
        m_desk->killEngine(SIGKILL);
        openTab("Terminal");
        EVENTUALLY(m_desk->text("terminalState") == "Reconnecting…");
        m_desk->startEngine();
        EVENTUALLY(m_desk->text("terminalState") == "Your shell, beside the AI");
        m_desk->click("control");
        EVENTUALLY(m_desk->text("control") == "Hand back");
        m_desk->openTab("Terminal");
        enter("echo kept=$kept");
        EVENTUALLY(shows("kept=yes"));
        QCOMPARE(m_desk->text("terminal").count("before"), 1);
        m_desk->click("control");
        m_desk->click("confirm");
        EVENTUALLY(m_desk->text("control") == "Take over");
    }

    void itEndsInEachWay()
    {
        enter("exit 3");
        EVENTUALLY(m_desk->text("terminalState") == "The shell has ended with exit code 3.");
        m_desk->click("newTerminal");
        enter("sleep 4242");
        EVENTUALLY(read("pgrep -c -x sleep") == "1\n");
        m_desk->click("closeTerminal");
        EVENTUALLY(m_desk->text("terminalState") == "The terminal was closed.");
        QCOMPARE(read("pgrep -c -x sleep"), "0\n");

        {
            Session other([this](const Done<Endpoint> &done) { done(m_desk->session().client().endpoint()); });
            EVENTUALLY(other.inventory().isLoaded());
            const std::shared_ptr<BoxShell> shell = BoxShell::of(other, m_id);
            shell->start();
            shell->emulator().type("sleep 4242\r");
            EVENTUALLY(read("pgrep -c -x sleep") == "1\n");
        }
        EVENTUALLY(read("pgrep -c -x sleep") == "0\n"); // as when the app quits

        m_desk->click("newTerminal");
        EVENTUALLY(m_desk->text("terminalState") == "Your shell, beside the AI");
        QVERIFY(m_desk->call(operations::stop, {m_id}));
        EVENTUALLY(m_desk->text("terminalState") == "The box has ended." && !m_desk->find("newTerminal"));
        m_desk->openTab("Processes");
        QCOMPARE(m_desk->text("processesTitle"), "This box is not running");
    }
};

VITRINE_TEST(TerminalTest)
#include "terminal_test.moc"
