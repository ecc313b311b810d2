// What a box has changed and where it has connected, and using, forking and stopping it.
#include "access.h"
#include "browser_spy.h"
#include "client/sync/transfer.h"
#include "core/files.h"
#include "desk.h"
#include "protocol/network_types.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QTableView>

using namespace vitrine;
using namespace vitrine::ui;

class BoxWorkTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<test::Desk> m_desk;
    std::string m_box;

    QStringList column(const QString &name, int which = 0)
    {
        QStringList cells;
        const auto *view = qobject_cast<QAbstractItemView *>(m_desk->find(name));
        for (int row = 0; view && row < view->model()->rowCount(); ++row)
            cells << view->model()->index(row, which).data().toString();
        return cells;
    }

private slots:
    void initTestCase() { m_desk = std::make_unique<test::Desk>(); }
    void cleanupTestCase() { m_desk.reset(); }

    void init()
    {
        m_box = m_desk->startBox(QTest::currentTestFunction());
        m_desk->window().go({Place::Box, m_box});
    }

    void changesFollowTheAgentAndShowEachFilesDiff()
    {
        const QTemporaryDir shop;
        VERIFY_OK(writeAtomically(shop.filePath("cart.py").toStdString(), "import tax\ntotal = 0\n"));
        Result<Client> client = Client::of(m_desk->agent().endpoint());
        VERIFY_OK(syncToBox(*client, {m_box, shop.path().toStdString(), "shop"}, LocalPaths::anywhere().take()));
        m_desk->openTab("Changes");
        EVENTUALLY(m_desk->text("changesStateTitle") == "Nothing has changed");

        m_desk->run(m_box, "cd shop; sed -i s/0/100/ cart.py; printf '\\0' > logo.png; seq 400000 > huge;"
                           "printf '%010000d\\n' 0 > $'<b>a\\n\\xe2\\x80\\xaegnp.sh'");
        EVENTUALLY(m_desk->rows("changedFiles").size() == 4);
        QCOMPARE(m_desk->rows("changedFiles")[0], "shop/<b>a\\x0a\\u202egnp.sh");
        QVERIFY(column("diff").size() > 50 && column("diff").join("").count('0') == 10000);
        m_desk->clickRow("changedFiles", "shop/cart.py");
        QCOMPARE(column("diff"), QStringList({" import tax", "-total = 0", "+total = 100"}));
        QCOMPARE(test::accessProblems(*m_desk->find("boxPage")), QStringList());
        QTest::keySequence(m_desk->find("diff"), QKeySequence::SelectAll);
        QTest::keySequence(m_desk->find("diff"), QKeySequence::Copy);
        QCOMPARE(QGuiApplication::clipboard()->text(), " import tax\n-total = 0\n+total = 100");
        m_desk->clickRow("changedFiles", "shop/logo.png");
        QCOMPARE(m_desk->text("diffStateTitle"), "Not a text file");
        m_desk->clickRow("changedFiles", "shop/huge");
        EVENTUALLY(m_desk->text("diffStateTitle") == "Too large to show");
    }

    void aDiffThatDidNotFitAmongTheOthersIsFetchedAlone()
    {
        m_desk->run(m_box, "for n in $(seq 10 22); do seq 30000 > $n; done");
        QCOMPARE(m_desk->call(operations::changes, {m_box})->files.back().noDiff, NoDiff::TooLarge);
        m_desk->openTab("Changes");
        m_desk->clickRow("changedFiles", "22");
        EVENTUALLY(m_desk->find("diff"));
        QCOMPARE(column("diff").size(), 30000);
        QTest::keyClick(m_desk->find("diff"), Qt::Key_End);
        QCOMPARE(qobject_cast<QTableView *>(m_desk->find("diff"))->currentIndex().data(), "+30000");
    }

    void aRefusedNameIsAllowed()
    {
        m_desk->openTab("Network");
        EVENTUALLY(m_desk->text("networkStateTitle") == "No connections" && m_desk->text("policy") == "Offline");
        m_desk->run(m_box, "getent hosts tiles.example.test", "Fetching the map");
        EVENTUALLY(column("networkLog") == QStringList{"tiles.example.test"});
        QCOMPARE(column("networkLog", 1), QStringList{"Refused"});
        QCOMPARE(column("networkLog", 3), QStringList{"Fetching the map"});
        QCOMPARE(test::accessProblems(*m_desk->find("boxPage")), QStringList());

        m_desk->click("allow");
        m_desk->type("allowedName", " and more");
        m_desk->click("confirm");
        EVENTUALLY(m_desk->find("refusalBanner"));
        m_desk->click("allow");
        m_desk->click("confirm");
        EVENTUALLY(column("networkLog", 1) == QStringList{"Allowed since"} && !m_desk->find("allow"));
        QCOMPARE(m_desk->call(operations::status, {m_box})->network.allow,
                 std::vector<std::string>{"tiles.example.test"});
    }

    void useItOpensAServiceOrAsksForAPort()
    {
        test::BrowserSpy browser;
        const auto services = [this] { return m_desk->session().inventory().find(m_box)->services; };
        m_desk->click("useIt");
        QVERIFY(!m_desk->find("confirm")->isEnabled());
        m_desk->type("port", "3000\r");
        EVENTUALLY(browser.opened.size() == 1 && services().size() == 1);
        m_desk->click("useIt");
        QCOMPARE(browser.opened, QList<QUrl>(2, QUrl(QString::fromStdString(services()[0].url))));

        VERIFY_OK(m_desk->call(operations::wire, {m_box, "admin", 4000}));
        EVENTUALLY(services().size() == 2);
        m_desk->click("useIt");
        auto *menu = qobject_cast<QMenu *>(m_desk->find("services"));
        QCOMPARE(menu->actions()[1]->text(), "admin (port 4000)");
        menu->setActiveAction(menu->actions()[1]);
        QTest::keyClick(menu, Qt::Key_Return);
        QCOMPARE(browser.opened.last(), QUrl(QString::fromStdString(services()[1].url)));
    }

    void forkGoesToACopyThatHasTheFiles()
    {
        m_desk->run(m_box, "echo kept > note");
        m_desk->click("fork");
        m_desk->type("forkGoal", "Try the other way");
        m_desk->click("confirm");
        EVENTUALLY(m_desk->text("subtitle") == "Try the other way" || m_desk->text("title") == "Try the other way");
        const std::string copy = m_desk->session().inventory().boxes().front().id;
        QVERIFY(copy != m_box);
        QCOMPARE(m_desk->run(copy, "grep -q kept note").exitCode, 0);
    }

    void aBoxOverItsDiskLimitSaysSo()
    {
        const auto small = m_desk->call(operations::start, {.image = "stdlib", .diskMb = 16});
        VERIFY_OK(small);
        m_desk->session().inventory().introduce(*small);
        m_desk->window().go({Place::Box, small->id});
        QVERIFY(!m_desk->find("diskBanner"));
        m_desk->run(small->id, "head -c 20M /dev/urandom > filler");
        EVENTUALLY(m_desk->text("diskBanner").contains("16"));
    }

    void stoppingNamesTheUnsavedFilesFirst()
    {
        m_desk->click("stop");
        EVENTUALLY(m_desk->text("unsavedWork") == "Nothing in /work is unsaved.");
        m_desk->click("cancel");
        m_desk->run(m_box, "echo a > '<i>report.md'; mkdir out; touch out/{100..399}");
        m_desk->click("stop");
        EVENTUALLY(m_desk->text("unsavedWork").startsWith("301 changed"));
        QVERIFY(m_desk->text("unsavedFiles").startsWith("<i>report.md\nout/100\n"));
        QVERIFY(m_desk->text("unsavedFiles").endsWith("and 101 more"));
        QTest::keyClick(m_desk->find("stopDialog"), Qt::Key_Return);
        QVERIFY(!m_desk->find("stopDialog"));
        QCOMPARE(m_desk->run(m_box, "test -e out/399").exitCode, 0);

        m_desk->click("stop");
        m_desk->click("confirm");
        m_desk->openTab("Changes");
        EVENTUALLY(m_desk->text("changesStateTitle") == "The box has stopped");
        EVENTUALLY(!m_desk->find("useIt") && !m_desk->find("fork"));
    }
};

VITRINE_TEST(BoxWorkTest)
#include "box_work_test.moc"
