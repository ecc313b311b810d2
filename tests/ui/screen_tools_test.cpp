// The viewer's sizes, cursor, clipboard, input methods and drops, on one real screen.
#include "access.h"
#include "desk.h"
#include "dropping.h"
#include "protocol/input_types.h"
#include "ui/screen/resample.h"
#include "ui/screen/screen_panel.h"
#include "ui/screen/screen_view.h"
#include "ui/theme/theme.h"

#include <QClipboard>
#include <QFile>
#include <QRandomGenerator>
#include <QScreen>

using namespace vitrine;
using namespace vitrine::ui;

class ScreenToolsTest : public QObject
{
    Q_OBJECT

    const QColor m_green{"#207a50"};
    std::unique_ptr<test::Desk> m_desk;
    std::string m_id;

    ScreenView *view() const { return qobject_cast<ScreenView *>(m_desk->find("screen")); }

    // As the person, whom a takeover does not refuse.
    QString read(const std::string &cmd)
    {
        std::optional<std::string> out;
        m_desk->session().client().call(
            operations::exec, {.id = m_id, .cmd = cmd}, this,
            [&out](const Result<ExecResult> &result) { out = result.valueOr({}).out.value_or(""); });
        return test::eventually([&out] { return out.has_value(); }) ? QString::fromStdString(*out) : "no answer";
    }

    void commit(const QString &text)
    {
        QInputMethodEvent event;
        event.setCommitString(text);
        QApplication::sendEvent(view(), &event);
    }

private slots:
    void initTestCase()
    {
        m_desk = std::make_unique<test::Desk>();
        m_id = m_desk->startBox("Viewer", "workstation");
        m_desk->openTerminal(m_id, m_green.name().toStdString(), "stty raw -echo; cat >>/work/typed");
        m_desk->window().go({Place::Box, m_id});
        EVENTUALLY(m_desk->share("screen", m_green) > 0.7);
    }
    void cleanupTestCase() { m_desk.reset(); }

    void scalingInPiecesEqualsScalingWhole()
    {
        QRandomGenerator random(1);
        for (const QSize size : {QSize(37, 23), QSize(101, 77), QSize(3, 2)}) {
            QImage source(64, 40, QImage::Format_RGB32);
            source.fill(m_green);
            QImage pieces(size, QImage::Format_RGB32);
            QImage whole = pieces.copy();
            resample(source, pieces, pieces.rect());
            QCOMPARE(pieces.pixelColor(1, 1), m_green);
            for (int round = 0; round < 200; ++round) {
                const QPoint at(random.bounded(64), random.bounded(40));
                source.setPixel(at, random.generate() | 0xff000000);
                resample(source, pieces, scaledArea({at, at}, source.size(), size));
            }
            resample(source, whole, whole.rect());
            QCOMPARE(pieces, whole);
        }
    }

    void actualSizeShowsEveryPixelAndTheAgentsPointer()
    {
        ScreenPanel *panel = nullptr;
        for (QWidget *above = view(); !panel; above = above->parentWidget())
            panel = dynamic_cast<ScreenPanel *>(above);
        const QRect around(588, 388, 24, 24);
        const QImage before = panel->frame().copy(around);
        QVERIFY(m_desk->call(operations::input, {.id = m_id, .actions = {{.move = ScreenPoint{600, 400}}}}));
        EVENTUALLY(panel->frame().copy(around) != before);

        m_desk->click("actualSize");
        EVENTUALLY(view()->size() == QSize(1280, 800));
        QCOMPARE(view()->grab().toImage().convertToFormat(QImage::Format_RGB32), panel->frame());
        QTest::mousePress(view(), Qt::LeftButton, {}, {30, 20});
        QVERIFY(panel->isPressed() && panel->pointer() == QPoint(30, 20));
        QTest::mouseRelease(view(), Qt::LeftButton, {}, {30, 20});
        m_desk->click("actualSize");
        EVENTUALLY(view()->width() < 1000);
    }

    void aDroppedFileIsUploaded()
    {
        const QTemporaryDir folder;
        QFile file(folder.filePath("a b.txt"));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write("dropped") > 0 && file.flush());
        for (const char *name : {"a b.txt", "a b (2).txt"}) {
            QVERIFY(test::dropFiles(*view(), {file.fileName()}));
            EVENTUALLY(m_desk->text("transferText") == QString("Uploaded to /work/uploads/") + name);
        }
        QCOMPARE(read("cat uploads/*"), "droppeddropped");
        m_desk->click("dismissTransfer");
    }

    void theMouseTakesTheShapeOfTheBoxs()
    {
        QGuiApplication::clipboard()->setText("private");
        m_desk->click("control");
        EVENTUALLY(view()->hasFocus());
        QTest::mouseClick(view(), Qt::LeftButton);
        EVENTUALLY(view()->cursor().shape() == Qt::BitmapCursor);
        QCOMPARE(test::accessProblems(m_desk->window()), QStringList());
    }

    void anyTextArrivesInOrderAndAddsNoStep()
    {
        const std::size_t before = m_desk->call(operations::steps, {m_id})->steps.size();
        QString many; // more than the X server has spare keys
        for (char16_t code = u'一'; many.size() < 40; ++code)
            many += QChar(code);
        QTest::keyClicks(view(), "ab");
        commit(many.left(20));
        std::size_t reads = 0;
        EVENTUALLY((++reads, read("cat typed").size() == 22)); // a key is used again after a while, read or not
        commit(many.mid(20));
        QTest::keyClicks(view(), "c");
        QTest::keyPress(view(), Qt::Key_Shift);
        QTest::sendKeyEvent(QTest::Click, view(), Qt::Key(0x416), QString("Ж"), {});
        QTest::keyClicks(view(), "D");
        QTest::keyRelease(view(), Qt::Key_Shift);
        commit("ê🙂");
        QTest::keyClicks(view(), ".");
        EVENTUALLY((++reads, read("cat typed").endsWith('.')));
        QCOMPARE(read("cat typed; : >typed"), "ab" + many + "cЖDê🙂.");
        QCOMPARE(m_desk->call(operations::steps, {m_id})->steps.size(), before + reads + 1);
    }

    void theClipboardMovesOnlyWhenAsked()
    {
        QCOMPARE(read("xclip -o -selection clipboard"), "");
        QGuiApplication::clipboard()->setText("测试 é 🙂");
        QTest::keyClick(view(), Qt::Key_V, Qt::ControlModifier | Qt::AltModifier);
        EVENTUALLY(read("cat typed") == "测试 é 🙂");

        read("(cat typed; printf !) | xclip -selection clipboard >/dev/null 2>&1");
        EVENTUALLY(read("xclip -o -selection clipboard").endsWith('!'));
        QCOMPARE(QGuiApplication::clipboard()->text(), "测试 é 🙂");
        m_desk->click("copyFromBox");
        EVENTUALLY(QGuiApplication::clipboard()->text() == "测试 é 🙂!");
    }

    void fullScreenKeepsControlAndSaysSo()
    {
        m_desk->click("fullScreen");
        EVENTUALLY(view()->window()->isFullScreen() && view()->hasFocus());
        EVENTUALLY(view()->window()->size() == view()->screen()->size());
        QVERIFY(m_desk->share("fullScreenWindow", color(Tone::Attention)) > 0.03);
        QVERIFY(m_desk->share("screen", m_green) > 0.7);
        QTest::keyClick(view(), Qt::Key_Escape); // the box's
        EVENTUALLY(read("cat typed").endsWith('\x1b'));

        m_desk->click("fullScreenControl");
        m_desk->click("confirm");
        EVENTUALLY(m_desk->text("screenState").startsWith("Live"));
        QCOMPARE(view()->cursor().shape(), Qt::ArrowCursor);
        QTest::keyClick(view()->window(), Qt::Key_Escape);
        EVENTUALLY(view() && view()->window() == &m_desk->window() && m_desk->share("screen", m_green) > 0.7);

        m_desk->click("fullScreen");
        m_desk->window().go({Place::Overview});
        QVERIFY(!m_desk->find("fullScreenWindow"));
    }
};

VITRINE_TEST(ScreenToolsTest)
#include "screen_tools_test.moc"
