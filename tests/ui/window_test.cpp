// The sidebar, the overview, the settings, and the window's connection to its engine.
#include "desk.h"
#include "ui/theme/theme.h"

#include <QAbstractButton>
#include <QAccessible>
#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QListView>
#include <QTextDocument>
#include <QWindow>

#include <csignal>

using namespace vitrine;
using namespace vitrine::ui;

class WindowTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<test::Desk> m_desk;

private slots:
    void init() { m_desk = std::make_unique<test::Desk>(); }
    void cleanup() { m_desk.reset(); }

    void aBoxMovesThroughTheSidebarAsItLives()
    {
        EVENTUALLY(m_desk->find("welcome"));
        const std::string id = m_desk->startBox("Flaky test");
        EVENTUALLY(m_desk->rows("boxes") == QStringList({"Overview", "Working · 1", "Flaky test"}));
        QVERIFY(!m_desk->find("welcome"));
        QCOMPARE(m_desk->text("engineState"), "This computer");

        m_desk->run(id, "true", "Running it again");
        EVENTUALLY(m_desk->text("doing") == "Running it again");
        m_desk->click("card " + QString::fromStdString(id));
        EVENTUALLY(m_desk->text("title") == "Flaky test");

        m_desk->click("stop");
        m_desk->click("cancel");
        QCOMPARE(m_desk->run(id, "true").exitCode.value_or(-1), 0);
        m_desk->click("stop");
        m_desk->click("confirm");
        EVENTUALLY(m_desk->rows("boxes") == QStringList({"Overview", "Stopped, last 7 days · 1", "Flaky test"}));
        QCOMPARE(m_desk->text("state"), "Stopped");
        QVERIFY(!m_desk->find("stop") && !m_desk->find("control") && !m_desk->find("note"));
        m_desk->clickRow("boxes", "Stopped, last 7 days · 1");
        QCOMPARE(m_desk->rows("boxes").size(), 2);
    }

    void aBoxWhoseAgentLeftCanBeContinuedOrShutDown()
    {
        const std::string id = m_desk->startBox("Dark mode");
        BoxSummary left = *m_desk->session().inventory().find(id);
        left.agent.state = AgentState::Left;
        // The engine's own events about the box would undo this one.
        EVENTUALLY(
            (emit m_desk->session().stream().boxChanged(left), m_desk->rows("boxes").contains("AI stopped · 1")));
        m_desk->click("continue");
        QVERIFY(QApplication::clipboard()->text().contains(QString::fromStdString(id)));
        m_desk->click("shutDown");
        m_desk->click("confirm");
        EVENTUALLY(m_desk->find("welcome"));
    }

    void theOverviewShowsAnImageOnlyWhileItNeedsAttention()
    {
        EVENTUALLY(!m_desk->session().inventory().images().empty());
        EventStream &stream = m_desk->session().stream();
        QVERIFY(!m_desk->find("images"));
        emit stream.imageChanged({.name = "stdlib", .status = ImageState::Building, .percent = 40});
        EVENTUALLY(m_desk->text("imageState") == "40%");
        emit stream.imageChanged({.name = "stdlib", .status = ImageState::Failed, .problem = "The disk is full."});
        EVENTUALLY(m_desk->text("build") == "Try again");
        emit stream.imageChanged({.name = "stdlib", .status = ImageState::Ready});
        QVERIFY(!m_desk->find("images"));
    }

    void searchFindsABoxByKeyboardAlone()
    {
        m_desk->startBox("Address form", "stdlib", "Accept postcodes from any country");
        m_desk->startBox("Invoice export");
        QTest::keyClick(&m_desk->window(), Qt::Key_K, Qt::ControlModifier);
        QCOMPARE(QApplication::focusWidget(), m_desk->find("search"));
        m_desk->type("search", "nothing");
        EVENTUALLY(m_desk->rows("boxes") == QStringList({"Overview", "Nothing matches"}));
        QTest::keyClick(m_desk->find("search"), Qt::Key_Escape);
        m_desk->type("search", "POSTCODES form");
        QCOMPARE(m_desk->rows("boxes"), QStringList({"Overview", "Working · 1", "Address form"}));
        QTest::keyClick(m_desk->find("search"), Qt::Key_Return);
        EVENTUALLY(m_desk->text("subtitle") == "Accept postcodes from any country");
    }

    void aLostEngineShowsABannerAndIsFoundAgain()
    {
        const std::string id = m_desk->startBox("Survivor");
        m_desk->window().go({Place::Box, id});
        m_desk->killEngine(SIGKILL);
        EVENTUALLY(m_desk->find("connectionBanner"));
        QCOMPARE(m_desk->text("engineState"), "Not connected");

        // What the person asks for meanwhile fails visibly, and their words are kept.
        m_desk->type("note", "Still there?");
        m_desk->click("sendNote");
        EVENTUALLY(m_desk->text("refusalBanner").contains("does not answer"));
        QCOMPARE(m_desk->text("note"), "Still there?");

        m_desk->startEngine();
        m_desk->run(id, "true", "After the restart");
        EVENTUALLY(!m_desk->find("connectionBanner") && m_desk->rows("steps").contains("After the restart"));
    }

    void aWrongTokenIsNamed()
    {
        Session stranger([this](const Done<Endpoint> &done) {
            done(Endpoint{m_desk->agent().endpoint().url, "wrong"});
        });
        EVENTUALLY(stranger.state() == Session::State::Lost);
        QCOMPARE(stranger.problem().code, ErrorCode::Unauthorized);
    }

    void theOverviewSaysWhyItKnowsNoBoxes()
    {
        Done<Endpoint> answer;
        Session waiting([&answer](const Done<Endpoint> &done) { answer = done; });
        MainWindow window(waiting);
        window.show();
        const auto *sentence = window.findChild<QLabel *>("overviewStateText");
        EVENTUALLY(sentence->isVisible() && sentence->text() == "Connecting…");
        std::exchange(answer, {})(Error{ErrorCode::Unavailable, "It is down."});
        QVERIFY(sentence->isVisible() && sentence->text().contains("once the engine answers"));
        EVENTUALLY(answer);
        std::exchange(answer, {})(m_desk->session().client().endpoint());
        EVENTUALLY(!sentence->isVisible());
    }

    void anAgentsTextStaysText()
    {
        const std::string markup = "<h1>Big</h1><img src=x> &amp; [*] %1 ";
        const std::string hostile =
            markup + QString(QChar(0x202e)).toStdString() + "\x1b[2J\r\n" + std::string(10'000, 'w');
        const QSize smallest = m_desk->window().minimumSizeHint();
        const std::string id = m_desk->startBox(hostile.substr(0, 900), "stdlib", hostile);
        m_desk->run(id, "true", hostile);
        for (const Place &place : {Place{}, Place{Place::Box, id}}) {
            m_desk->window().go(place);
            EVENTUALLY(m_desk->text("doing").startsWith("<h1>") || m_desk->rows("steps").size() == 2);
            for (const QLabel *label : m_desk->window().findChildren<QLabel *>()) {
                QVERIFY(label->text().isEmpty() || label->textFormat() == Qt::PlainText);
                QVERIFY(!label->text().contains(QChar(0x1b)) && !label->text().contains(QChar(0x202e))
                        && !label->text().contains('\n'));
            }
            QVERIFY(m_desk->window().minimumSizeHint().width()
                    <= qMax(smallest.width(), m_desk->window().minimumWidth()));
        }
        QVERIFY(m_desk->window().windowHandle()->title().startsWith(QString::fromStdString(markup)));
        for (const auto &[list, row] : {std::pair("boxes", 2), std::pair("steps", 1)}) {
            QTextDocument tip;
            tip.setHtml(
                qobject_cast<QListView *>(m_desk->find(list))->model()->index(row, 0).data(Qt::ToolTipRole).toString());
            QVERIFY2(tip.toPlainText().startsWith(QString::fromStdString(markup)), list);
        }
    }

    void everyControlHasANameAndIsReachedByTab()
    {
        const std::string id = m_desk->startBox("Named");
        for (const Place &place : {Place{}, Place{Place::Box, id}, Place{Place::Connect}, Place{Place::Settings}}) {
            m_desk->window().go(place);
            QSet<QWidget *> reached;
            for (int press = 0; press < 40; ++press) {
                QTest::keyClick(m_desk->window().windowHandle(), Qt::Key_Tab);
                reached << QApplication::focusWidget();
            }
            for (QWidget *widget : std::as_const(reached)) {
                QVERIFY2(!widget->objectName().isEmpty(), widget->metaObject()->className());
                QVERIFY2(!QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty(),
                         qPrintable(widget->objectName()));
            }
            for (QAbstractButton *button : m_desk->window().findChildren<QAbstractButton *>()) {
                const bool byArrowKey = button->autoExclusive() && !button->isChecked();
                QVERIFY2(!button->isVisible() || !button->isEnabled() || byArrowKey || reached.contains(button),
                         qPrintable(button->objectName()));
            }
        }
    }

    void theSnippetStartsThisBuildsServer()
    {
        m_desk->click("connectAgent");
        m_desk->click("mcpSnippetCopy");
        const Result<Json> copied = Json::parse(QApplication::clipboard()->text().toStdString());
        VERIFY_OK(copied);
        const Json &server = (*copied)["mcpServers"]["vitrine"];
        COMPARE_TEXT(server["command"].toString(), QCoreApplication::applicationDirPath().toStdString() + "/vitrine");
        COMPARE_TEXT(server["args"].dump(), R"(["mcp"])");
    }

    void settingsChangeTheThemeAndListTheImages()
    {
        m_desk->click("settingsLink");
        m_desk->openTab("Images");
        EVENTUALLY(m_desk->find("image stdlib") && m_desk->find("image workstation"));
        m_desk->openTab("General");
        m_desk->click("appearance2");
        QCOMPARE(appearance(), Appearance::Dark);
        EVENTUALLY(m_desk->share("settingsPage", QColor(0x14161a)) > 0.5);
        m_desk->click("appearance1");
        EVENTUALLY(m_desk->share("settingsPage", QColor(0xf6f7f9)) > 0.5);
    }
};

VITRINE_TEST(WindowTest)
#include "window_test.moc"
