// A box's steps, pictures and notes, and the review of its work.
#include "desk.h"
#include "protocol/review_types.h"
#include "protocol/screen_types.h"

#include <QListView>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTabBar>

using namespace vitrine;
using namespace vitrine::ui;

class BoxPageTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<test::Desk> m_desk;

    std::string askForReview(const std::string &id, const std::string &what)
    {
        return m_desk->call(operations::review, {.id = id, .what = what, .waitSec = 0}).valueOr({}).reviewId;
    }

private slots:
    void init() { m_desk = std::make_unique<test::Desk>(); }
    void cleanup() { m_desk.reset(); }

    void aStepOpensToItsCommandAndItsPicture()
    {
        const QColor teal("#128a8a");
        const std::string id = m_desk->startBox("Pictures", "workstation");
        m_desk->window().go({Place::Box, id});
        m_desk->run(id, "echo one\nexit 3", "Failing on purpose");
        m_desk->openTerminal(id, teal.name().toStdString());
        VERIFY_OK(m_desk->call(operations::shot, {.id = id, .note = "Looking"}));
        EVENTUALLY(m_desk->share("strip", teal) > 0.05 && m_desk->share("steps", teal) > 0.02);

        m_desk->clickRow("steps", "Failing on purpose");
        EVENTUALLY(m_desk->text("stepText") == "echo one\nexit 3");
        m_desk->click("next");
        QCOMPARE(m_desk->text("stepTitle"), "Opening a terminal");
        m_desk->click("close");

        qobject_cast<QTabBar *>(m_desk->find("tabs"))->setCurrentIndex(1);
        m_desk->clickRow("gallery", "Looking");
        EVENTUALLY(m_desk->share("stepPicture", teal) > 0.4);
        m_desk->click("close");

        m_desk->window().go({});
        EVENTUALLY(m_desk->share("card " + QString::fromStdString(id), teal) > 0.5);
    }

    void aRequestToTakeOverIsReadyForYouEvenWhenTheBoxIsFrozen()
    {
        const std::string id = m_desk->startBox("Invoices");
        const auto asked = m_desk->call(operations::takeover, {.id = id, .note = "Please sign in", .waitSec = 0});
        VERIFY_OK(asked);
        VERIFY_OK(m_desk->call(operations::freeze, {id}));
        EVENTUALLY(m_desk->text("what") == "Please sign in");
        QVERIFY(!m_desk->find("review"));

        m_desk->click("takeOver");
        EVENTUALLY(m_desk->text("takeoverBanner").endsWith("Please sign in") && m_desk->text("control") == "Hand back");
        EVENTUALLY(m_desk->rows("steps").contains("Asked you to take over"));
        m_desk->click("control");
        m_desk->type("handBackMessage", "Signed in");
        QTest::keyClick(m_desk->find("handBackMessage"), Qt::Key_Return);
        const auto answered = m_desk->call(operations::takeover, {.id = id, .takeoverId = asked->takeoverId});
        VERIFY_OK(answered);
        COMPARE_TEXT(answered->message, "Signed in");
        EVENTUALLY(!m_desk->find("takeoverBanner"));
    }

    void aNoteReachesTheAgentAndADraftOutlivesItsPage()
    {
        const std::string id = m_desk->startBox("Notes");
        m_desk->window().go({Place::Box, id});
        QVERIFY(!m_desk->find("sendNote")->isEnabled());
        m_desk->type("note", "Try an Irish one too");
        m_desk->window().go({});
        m_desk->window().go({Place::Box, id});
        QTest::keyClick(m_desk->find("note"), Qt::Key_Return);
        EVENTUALLY(m_desk->rows("steps").contains("You left a note"));
        QCOMPARE(m_desk->text("note"), "");

        // Opening the page asks for the box's status, which must not use up what is meant for the agent.
        m_desk->window().go({});
        m_desk->window().go({Place::Box, id});
        EVENTUALLY(m_desk->rows("steps").contains("You left a note"));
        const ExecResult next = m_desk->run(id, "true");
        QCOMPARE(next.fromHuman.size(), 1U);
        COMPARE_TEXT(next.fromHuman[0].message, "Try an Irish one too");
    }

    void aLongTimelineIsWholeAndInOrderThoughStepsRaceWithItsLoading()
    {
        const std::string id = m_desk->startBox("Busy");
        QStringList expected{"The box started"};
        const QObject context;
        const std::function<void(int)> runUntil = [&](int last) {
            const QString note = QString("Step %1").arg(expected.size());
            const ExecRequest request{.id = id, .note = note.toStdString(), .argv = std::vector<std::string>{"true"}};
            m_desk->agent().call(operations::exec, request, &context, [&, note, last](const Result<ExecResult> &) {
                if ((expected << note).size() <= last)
                    runUntil(last);
            });
        };
        runUntil(700);
        EVENTUALLY(expected.size() > 550);
        m_desk->window().go({Place::Box, id});
        EVENTUALLY(expected.size() == 701);
        EVENTUALLY(m_desk->rows("steps") == expected);

        const QScrollBar *bar = qobject_cast<QListView *>(m_desk->find("steps"))->verticalScrollBar();
        EVENTUALLY(bar->maximum() > 0 && bar->value() == bar->maximum());
    }

    void aReviewIsAnsweredFromItsCard()
    {
        const std::string id = m_desk->startBox("Coupon", "workstation");
        m_desk->run(id, "false", "Running the tests");
        m_desk->openTerminal(id, "#c04080");
        const std::string first = askForReview(id, "Try SAVE10");
        EVENTUALLY(m_desk->text("what") == "Try SAVE10" && m_desk->rows("boxes").contains("Ready for you · 1"));
        m_desk->click("review");
        EVENTUALLY(m_desk->text("commandsFinding").contains(QRegularExpression("^3 command.*, 1 failed")));
        EVENTUALLY(m_desk->share("screen", QColor("#c04080")) > 0.5);

        m_desk->click("requestChanges"); // which takes words, so this sends nothing
        QVERIFY(m_desk->find("approve")->isEnabled());
        m_desk->click("control");
        EVENTUALLY(m_desk->text("control") == "Hand back");
        m_desk->type("feedback", "Still shows the old total");
        m_desk->click("requestChanges");
        const Result<ReviewResult> changes =
            m_desk->call(operations::review, {.id = id, .waitSec = 50, .reviewId = first});
        VERIFY_OK(changes);
        QCOMPARE(changes->outcome, ReviewOutcome::ChangesRequested);
        COMPARE_TEXT(changes->report->message, "Still shows the old total");
        EVENTUALLY(m_desk->find("boxPage") && m_desk->rows("steps").contains("You requested changes"));
        EVENTUALLY(m_desk->text("control") == "Take over");

        m_desk->run(id, "true", "Fixing it");
        const std::string second = askForReview(id, "Try again");
        EVENTUALLY(m_desk->text("reviewBanner") == "Ready for you: Try again");
        m_desk->click("reviewBannerAction");
        EVENTUALLY(m_desk->text("commandsFinding").contains(QRegularExpression("^1 command.*, none failed")));
        QCOMPARE(m_desk->text("feedback"), "");
        m_desk->click("approve");
        QCOMPARE(m_desk->call(operations::review, {.id = id, .waitSec = 50, .reviewId = second}).valueOr({}).outcome,
                 ReviewOutcome::Approved);
        EVENTUALLY(m_desk->rows("steps").contains("You approved"));
    }
};

VITRINE_TEST(BoxPageTest)
#include "box_page_test.moc"
