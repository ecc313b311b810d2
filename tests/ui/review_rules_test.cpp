// The review page's decisions that need no box: diffs, the web view's rules, marks and findings.
#include "support/test_registry.h"
#include "ui/changes/diff_lines.h"
#include "ui/markup/recording_writer.h"
#include "ui/review/findings.h"
#include "ui/web/web_rules.h"

using namespace vitrine;
using namespace vitrine::ui;

class ReviewRulesTest : public QObject
{
    Q_OBJECT

private slots:
    void aDiffIsNumberedAndShowsWhatChangedInALine()
    {
        const auto lines =
            parseDiff("--- a/x\n+++ b/x\n@@ -9,3 +9,3 @@\n same\n-total = 10;\n+total = 180;\n"
                      "--- a comment\n@@ -40 +39 @@\n+\x1b[2J\xe2\x80\xae\r\n\\ No newline at end of file\n");
        QCOMPARE(lines.size(), 8U);
        QCOMPARE(lines[0].kind, DiffLine::Gap);
        QVERIFY(lines[0].text.startsWith("8 unchanged"));
        QCOMPARE(QPoint(lines[1].oldNumber, lines[1].newNumber), QPoint(9, 9));
        QCOMPARE(QPoint(lines[3].oldNumber, lines[3].newNumber), QPoint(0, 10));
        QCOMPARE(lines[3].text.mid(lines[3].changedFrom, lines[3].changedTo - lines[3].changedFrom), "8");
        QCOMPARE(lines[4].kind, DiffLine::Removed);
        QCOMPARE(lines[4].text, "-- a comment");
        QCOMPARE(lines[6].text, "\\u001b[2J\\u202e↵");
        QCOMPARE(lines[7].kind, DiffLine::Remark);
        QVERIFY(parseDiff("@@ -99999999999999 +1 @@\n+x\n@").empty());
    }

    void wrappingLosesNothingAndSplitsNoCharacter()
    {
        const QString text = QString("a漢😀").repeated(2500);
        QString joined;
        for (const DiffRow &row : wrapDiff({{.text = text}}, 17)) {
            QVERIFY(row.to - row.from <= 17 && !text[row.from].isLowSurrogate());
            joined += text.mid(row.from, row.to - row.from);
        }
        QCOMPARE(joined, text);
    }

    void onlyTheBoxsOriginIsPermitted()
    {
        const QUrl home("http://key.localhost:7420/cart");
        for (const char *url : {"http://KEY.localhost:7420/a", "ws://key.localhost:7420/", "data:,x", "about:srcdoc"})
            QVERIFY2(isPermitted(home, WebAttempt::Part, QUrl(url)), url);
        for (const char *url :
             {"http://localhost:7420/v1/boxes", "http://key.localhost:7421/", "https://key.localhost:7420/",
              "http://other.localhost:7420/", "http://a.key.localhost:7420/", "ftp://key.localhost:7420/",
              "http://key.localhost:7420@example.test/", "file:///etc/passwd", "qrc:/x", ""})
            QVERIFY2(!isPermitted(home, WebAttempt::Part, QUrl(url)), url);
        QVERIFY(!isPermitted(home, WebAttempt::Page, QUrl("data:text/html,x")));
        QVERIFY(!isPermitted(home, WebAttempt::Download, home));
        QVERIFY(isPermitted(QUrl("https://key.example.test"), WebAttempt::Part, QUrl("wss://key.example.test:443/")));

        QCOMPARE(typedAddress(home, " @example.test").host(), "key.localhost");
        QCOMPARE(shownAddress(typedAddress(home, "a?next=http://b#c")), "/a?next=http://b#c");
        QCOMPARE(placeToDial(home, QUrl("http://127.0.0.1:9000")).port(), 9000); // as through a tunnel
        QVERIFY(placeToDial(home, QUrl("https://server.example.test:7420")).isEmpty());
        QVERIFY(placeToDial(QUrl("file:///etc/passwd"), QUrl("http://127.0.0.1:9000")).isEmpty());
    }

    void aLabelStaysInThePictureAndOffItsCircle()
    {
        const QRect picture(0, 0, 390, 844);
        for (const QPoint corner : {QPoint(0, 0), QPoint(329, 0), QPoint(160, 783), QPoint(329, 783)}) {
            const Mark mark{MarkKind::Circle, corner.x(), corner.y(), corner.x() + 60, corner.y() + 60};
            const QRect tag = tagPlace(mark, {300, 40}, picture.size());
            QVERIFY(picture.contains(tag));
            QVERIFY(!tag.intersects(QRect(mark.from(), mark.to())));
        }
        QCOMPARE(labelsOf({{.text = "a"}, {}, {.text = "b"}}), (std::vector<std::string>{"1: a", "2: b"}));
    }

    void aSceneOfAnotherShapeKeepsItsPointerOnTheSameSpot()
    {
        QImage frame(200, 800, QImage::Format_RGB32);
        frame.fill(Qt::blue);
        const QImage video = composeScene({frame, {}, QPoint(100, 400)}, {400, 400});
        QCOMPARE(video.pixelColor(20, 200), QColor(Qt::black));
        QCOMPARE(video.pixelColor(200, 100), QColor(Qt::blue));
        QVERIFY(video.pixelColor(195, 195).red() > 80);
    }

    void testsThatProveNothingAreNotShownAsGood()
    {
        Observed observed{.tests = Step{.id = "run", .tests = TestVerdict{{.fixedByMine = 2}, true}}};
        const auto first = [&](const std::vector<Step> &steps) { return findingsOf(observed, steps)[0]; };
        QCOMPARE(first({{.id = "run"}}).tone, Tone::Good);
        QCOMPARE(first({{.id = "run"}}).detail, "against the baseline");
        QCOMPARE(first({{.id = "run"}, {.id = "edit"}}).detail, "commands have run since");
        observed.tests->tests->conclusive = false;
        QCOMPARE(first({}).tone, Tone::Attention);
        observed.tests->tests->counts.onlyMine = 1;
        QCOMPARE(first({}).tone, Tone::Bad);
    }
};

VITRINE_TEST(ReviewRulesTest)
#include "review_rules_test.moc"
