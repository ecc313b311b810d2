// The overview's cards, the search for steps, and New box.
#include "access.h"
#include "desk.h"
#include "protocol/screen_types.h"
#include "protocol/snapshot_types.h"

#include <QApplication>
#include <QComboBox>
#include <QRegularExpression>
#include <QWindow>

using namespace vitrine;
using namespace vitrine::ui;

class OverviewTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<test::Desk> m_desk;

    static QString cardOf(const std::string &id) { return "card " + QString::fromStdString(id); }

    void choose(const QString &name, const QString &beginning) const
    {
        auto *options = qobject_cast<QComboBox *>(m_desk->find(name));
        EVENTUALLY(options->findText(beginning, Qt::MatchStartsWith) >= 0);
        options->setCurrentIndex(options->findText(beginning, Qt::MatchStartsWith));
    }

    BoxStatus startFromDialog(const QString &name) const
    {
        m_desk->type("name", name);
        m_desk->click("confirm");
        test::eventually([&] { return m_desk->text("title") == name; });
        return m_desk->call(operations::status, {m_desk->window().place().boxId}).valueOr({});
    }

private slots:
    void init() { m_desk = std::make_unique<test::Desk>(); }
    void cleanup() { m_desk.reset(); }

    void aCardFollowsItsBoxFromItsFirstCommandToItsStop()
    {
        const std::string id = m_desk->startBox("Live", "workstation");
        EVENTUALLY(m_desk->text("machineMemory").contains(QRegularExpression(R"(^[\d.]+ of [\d.]+ GB in use$)")));
        const std::string cmd = "echo spinning; until test -e enough; do :; done";
        VERIFY_OK(m_desk->call(operations::exec, {.id = id, .note = "Spinning", .cmd = cmd, .stream = true}));
        EVENTUALLY(m_desk->text("doing") == "Spinning");
        EVENTUALLY(m_desk->text("figures").contains(QRegularExpression(R"(^\d+ s · [1-9]\d*% CPU · \d+ MB$)")));
        EVENTUALLY(m_desk->find("glance")->accessibleDescription().endsWith("\nspinning"));
        m_desk->run(id, "touch enough; mkfifo paint");

        // A background job keeps no picture, so only the live thumbnail can show its colour.
        m_desk->openTerminal(id, "#128a8a", "cat <>/work/paint");
        VERIFY_OK(m_desk->call(operations::shot, {.id = id}));
        VERIFY_OK(m_desk->call(operations::exec,
                               {.id = id, .cmd = R"(printf '\e]11;#c04080\a' >paint)", .background = true}));
        EVENTUALLY(m_desk->share(cardOf(id), QColor("#c04080")) > 0.5);

        VERIFY_OK(m_desk->call(operations::review, {.id = id, .what = "Look", .waitSec = 0}));
        EVENTUALLY(m_desk->text("fact").contains("file"));
        VERIFY_OK(m_desk->call(operations::stop, {id}));
        EVENTUALLY(m_desk->find("welcome") && m_desk->find(cardOf(id)));
        m_desk->click(cardOf(id));
        EVENTUALLY(m_desk->rows("steps").contains("Spinning"));
    }

    void aFrozenBoxSaysWhenItStopsAndStaysFrozenOnView()
    {
        const std::string id = m_desk->startBox("Resting");
        m_desk->run(id, "echo last words");
        VERIFY_OK(m_desk->call(operations::freeze, {id}));
        m_desk->window().go({Place::Connect});
        m_desk->window().go({});
        EVENTUALLY(m_desk->text("doing") == "Frozen · stops in 23 h" && m_desk->text("figures").endsWith("MB"));
        EVENTUALLY(m_desk->find("glance")->accessibleDescription().endsWith("\nlast words"));
        QCOMPARE(m_desk->call(operations::status, {id}).valueOr({}).status, BoxState::Frozen);
    }

    void onlyTheCardsOnViewExistAndTabReachesAll()
    {
        constexpr int count = 24;
        const std::string oldest = m_desk->startBox("Box 0");
        std::string newest;
        for (int number = 1; number < count; ++number)
            newest = m_desk->startBox("Box " + std::to_string(number));
        const auto cards = [this] {
            return m_desk->window().findChildren<QWidget *>(QRegularExpression("^card ")).size();
        };
        EVENTUALLY(m_desk->rows("boxes").size() == count + 2 && cards() >= 9 && m_desk->find(cardOf(oldest))
                   && m_desk->find(cardOf(newest)));
        QVERIFY(cards() < count - 6);

        m_desk->find("newBox")->setFocus();
        for (int number = count - 1; number >= 0; --number) {
            QTest::keyClick(m_desk->window().windowHandle(), Qt::Key_Tab);
            EVENTUALLY((QCoreApplication::processEvents(), true));
            QCOMPARE(QApplication::focusWidget()->accessibleName(), QString("Box %1").arg(number));
        }
        QVERIFY(!m_desk->find(cardOf(oldest))->visibleRegion().isEmpty());
        QVERIFY(cards() < count - 6);
    }

    void searchOpensAStepOfAStoppedBox()
    {
        const std::string id = m_desk->startBox("Address form");
        const std::string reversing = QString(QChar(0x202e)).toStdString();
        m_desk->run(id, "echo K1A 0B1",
                    "<i>Canadian</i>\n" + reversing + "postcode \x1b שלום " + std::string(10'000, 'w'));
        VERIFY_OK(m_desk->call(operations::stop, {id}));
        m_desk->type("search", "canad k1a");
        EVENTUALLY(m_desk->rows("boxes").value(1) == "Steps · 1");
        QVERIFY(m_desk->rows("boxes").at(2).startsWith("<i>Canadian</i> postcode שלום www"));
        QTest::keyClick(m_desk->find("search"), Qt::Key_Return);
        EVENTUALLY(m_desk->text("stepOutput") == "K1A 0B1");
        QVERIFY(m_desk->text("stepTitle").endsWith("www…"));
        QVERIFY(m_desk->find("stepDialog")->width() < m_desk->window().width());
    }

    void newBoxTakesAnImageASizeANetworkAndASnapshot()
    {
        EVENTUALLY(!m_desk->session().inventory().images().empty());
        m_desk->click("newBox");
        choose("image", "stdlib");
        choose("size", "1 CPU");
        choose("screenSize", "Portrait");
        choose("network", "Only some names");
        m_desk->type("allowed", "not a/name");
        m_desk->type("command", "echo begun >/work/mark");
        QCOMPARE(test::accessProblems(*m_desk->find("newBoxDialog")), QStringList());
        m_desk->click("confirm");
        EVENTUALLY(m_desk->text("problem").contains("a/name"));
        m_desk->find("allowed")->setProperty("text", "a.example.test, *.b.example.test");
        const BoxStatus first = startFromDialog("Scratch");
        COMPARE_TEXT(first.image, "stdlib");
        QCOMPARE(first.screen.width, 390);
        QCOMPARE(first.limits.memoryMb, 1024);
        QCOMPARE(first.network.allow, std::vector<std::string>({"a.example.test", "*.b.example.test"}));
        EVENTUALLY(m_desk->run(first.id, "cat /work/mark").out == "begun\n");

        VERIFY_OK(m_desk->call(operations::snapshot, {first.id, "marked"}));
        m_desk->window().go({});
        m_desk->click("newBox");
        choose("snapshot", "marked");
        choose("network", "Offline");
        const BoxStatus second = startFromDialog("Copy");
        QCOMPARE(second.network.mode, NetworkMode::Offline);
        COMPARE_TEXT(m_desk->run(second.id, "cat /work/mark").out.value_or(""), "begun\n");
    }
};

VITRINE_TEST(OverviewTest)
#include "overview_test.moc"
