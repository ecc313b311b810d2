// A box's web page in the review, in the real Qt WebEngine.
#include "access.h"
#include "browser_spy.h"
#include "desk.h"

#include <QComboBox>
#include <QFile>
#include <QLineEdit>
#include <QProcess>
#include <QTcpServer>
#include <QUdpSocket>

#include <csignal>

using namespace vitrine;
using namespace vitrine::ui;

class WebReviewTest : public QObject
{
    Q_OBJECT

    const QColor m_teal{"#128a8a"};
    std::unique_ptr<test::Desk> m_desk;
    std::string m_box;
    ReviewResult m_review;
    // Where the page tries to go. Both have one port.
    QTcpServer m_elsewhere;
    QUdpSocket m_elsewhereByUdp;

    void visit(const QString &path)
    {
        auto *address = qobject_cast<QLineEdit *>(m_desk->find("address"));
        address->setText(path);
        QTest::keyClick(address, Qt::Key_Return);
    }

    bool isAt(const QString &path) { return m_desk->text("address") == path; }
    bool blocks(const QString &what) { return m_desk->text("blocked").contains(what); }

    // Input is dropped until a new page has been drawn, so the click is repeated until it has had its effect.
    bool clickPageUntil(const std::function<bool()> &done)
    {
        QDeadlineTimer again;
        return test::eventually([&] {
            if (!done() && again.hasExpired()) {
                const QWidget *view = m_desk->find("webView");
                QTest::mouseClick(view->childAt(view->rect().center()), Qt::LeftButton);
                again.setRemainingTime(1s);
            }
            return done();
        });
    }

    void verifyNothingGotOut()
    {
        QVERIFY(!m_elsewhere.hasPendingConnections() && !m_elsewhereByUdp.hasPendingDatagrams());
    }

private slots:
    void initTestCase()
    {
        do {
            m_elsewhere.close();
            QVERIFY(m_elsewhere.listen(QHostAddress::LocalHost));
        } while (!m_elsewhereByUdp.bind(QHostAddress::LocalHost, m_elsewhere.serverPort()));
        QFile site(REVIEW_SITE);
        QVERIFY(site.open(QIODevice::ReadOnly));
        m_desk = std::make_unique<test::Desk>();
        m_box = m_desk->startBox("Shop");
        const std::vector<std::string> serve{"python3", "-c", site.readAll().toStdString(),
                                             std::to_string(m_elsewhere.serverPort())};
        VERIFY_OK(m_desk->call(operations::exec, {.id = m_box, .argv = serve, .background = true}));
        m_desk->run(m_box, "until echo 2>/dev/null >/dev/tcp/127.0.0.1/3000; do sleep .02; done");
        const auto asked = m_desk->call(
            operations::review,
            {.id = m_box, .what = "Try SAVE10", .open = ReviewOpens::Web, .waitSec = 0, .port = 3000, .path = "/cart"});
        VERIFY_OK(asked);
        m_review = *asked;
        EVENTUALLY(m_desk->session().inventory().find(m_box)->review);

        // Not this process, in which another test may have opened a page.
        QProcess ldd;
        ldd.start("ldd", {QCoreApplication::applicationDirPath() + "/vitrine-desktop"});
        QVERIFY(ldd.waitForFinished(-1));
        const QByteArray libraries = ldd.readAllStandardOutput();
        QVERIFY(libraries.contains("Qt6Widgets") && !libraries.contains("WebEngine"));
    }

    void cleanupTestCase() { m_desk.reset(); }

    void init()
    {
        const WId window = m_desk->window().winId();
        m_desk->window().go({});
        m_desk->window().go({Place::Review, m_box});
        EVENTUALLY(m_desk->share("webView", m_teal) > 0.9);
        QCOMPARE(m_desk->window().winId(), window);
    }

    void itBrowsesTheBoxAtEachWidth()
    {
        QVERIFY(isAt("/cart") && !m_desk->find("back")->isEnabled());
        QCOMPARE(test::accessProblems(*m_desk->find("reviewPage")), QStringList());
        QVERIFY(clickPageUntil([this] { return isAt("/paid"); }));
        test::BrowserSpy browser;
        m_desk->click("openInBrowser");
        QCOMPARE(browser.opened, QList<QUrl>{QUrl(QString::fromStdString(m_review.url)).resolved(QUrl("/paid"))});
        m_desk->click("back");
        EVENTUALLY(isAt("/cart"));

        visit("own");
        EVENTUALLY(isAt("/own?hello5000000"));
        visit("/width");
        EVENTUALLY(isAt("/width?1024"));
        qobject_cast<QComboBox *>(m_desk->find("pageWidth"))->setCurrentText("Phone");
        EVENTUALLY(isAt("/width?390"));
        QVERIFY(!m_desk->find("blocked"));
    }

    void whatTheBoxDoesMeanwhileIsAmongTheFindings()
    {
        EVENTUALLY(m_desk->text("networkFinding") == "No host was reached"
                   && m_desk->text("changesFinding") == "No file changed");
        m_desk->run(m_box, "getent hosts rates.example.test");
        EVENTUALLY(m_desk->text("networkFinding") == "Only refused connections");
        m_desk->click("networkFinding");
        EVENTUALLY(m_desk->text("explanation").startsWith("rates.example.test was refused"));
    }

    void noRequestLeavesItsOrigin()
    {
        visit("/requests");
        EVENTUALLY(isAt("/requests?done"));
        m_desk->click("listBlocked");
        QVERIFY(m_desk->text("blockedList").contains(QString("127.0.0.1:%1").arg(m_elsewhere.serverPort())));
        m_desk->click("cancel");
        verifyNothingGotOut();
    }

    void webRtcReachesNobody()
    {
        visit("/calls");
        EVENTUALLY(isAt("/calls?gathered"));
        m_desk->click("listBlocked");
        QVERIFY(m_desk->text("blockedList").contains("WebRTC"));
        QVERIFY(m_desk->text("blockedList").contains("A request to 127.0.0.1")); // TURN, which only the gate sees
        m_desk->click("cancel");
        verifyNothingGotOut();
    }

    void itGoesNowhereElse()
    {
        test::BrowserSpy browser;
        visit("/away");
        EVENTUALLY(blocks("A page at 127.0.0.1"));
        visit("file:///etc/passwd");
        EVENTUALLY(blocks("A page at file:"));
        for (const auto &[path, notice] :
             {std::pair("/popup", "A pop-up"), {"/mail", "mailto:"}, {"/download", "A download"}}) {
            visit(path);
            const QString ready = path + QString("?ready");
            EVENTUALLY(isAt(ready));
            QVERIFY2(clickPageUntil([this, wanted = notice] { return blocks(wanted); }), path);
        }
        EVENTUALLY(m_desk->share("webView", m_teal) > 0.9);
        QCOMPARE(browser.opened, QList<QUrl>());
        verifyNothingGotOut();
    }

    void aPageThatCannotBeReachedSaysSoAndComesBack()
    {
        visit("/missing");
        EVENTUALLY(isAt("/missing?404") && m_desk->share("webView", m_teal) > 0.9); // its own page for the error
        m_desk->killEngine(SIGKILL);
        m_desk->click("reload");
        EVENTUALLY(m_desk->text("webStateTitle") == "The page did not load");
        m_desk->startEngine();
        EVENTUALLY(m_desk->share("webView", m_teal) > 0.9);
    }

    void aPageThatAsksForEverDoesNotHoldThePerson()
    {
        // A question is asked in an event loop of its own, so it can only be answered from a timer.
        QStringList asked;
        QTimer person;
        connect(&person, &QTimer::timeout, this, [&] {
            if (!m_desk->find("pageSays"))
                return;
            asked << m_desk->text("pageSays");
            if (asked.size() == 3)
                return m_desk->window().go({});
            if (m_desk->find("pageAnswer"))
                m_desk->type("pageAnswer", "Ada");
            else
                QCOMPARE(m_desk->text("address"), "/asks?Ada");
            m_desk->click("pageOk");
        });
        person.start(20ms);
        visit("/asks");
        EVENTUALLY(!m_desk->find("reviewPage"));
        QCOMPARE(asked,
                 QStringList({"The page says: <b>Your name?</b>", "The page says: Again", "The page says: Again"}));
    }

    void thePageIsMarkedAndSentBack() // last, as it answers the review
    {
        m_desk->click("circle");
        EVENTUALLY(m_desk->share("canvas", m_teal) > 0.9);
        m_desk->click("canvas");
        m_desk->type("markLabel", "Still the old total");
        m_desk->click("requestChanges");
        const auto answer =
            m_desk->call(operations::review, {.id = m_box, .waitSec = 50, .reviewId = m_review.reviewId});
        VERIFY_OK(answer);
        QCOMPARE(answer->outcome, ReviewOutcome::ChangesRequested);
        QCOMPARE(answer->report->attachments.at(0).labels, std::vector<std::string>{"1: Still the old total"});
    }
};

VITRINE_TEST(WebReviewTest)
#include "web_review_test.moc"
