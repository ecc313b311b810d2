// Marking and recording a box's screen, and the draft that holds the result until it is sent.
#include "access.h"
#include "client/client.h"
#include "desk.h"
#include "ui/markup/draft.h"

#include <QProcess>
#include <QRegularExpression>
#include <QSaveFile>

#include <cmath>
#include <csignal>

using namespace vitrine;
using namespace vitrine::ui;

class MarkupTest : public QObject
{
    Q_OBJECT

    const QColor m_teal{"#128a8a"};
    std::unique_ptr<test::Desk> m_desk;
    std::string m_box;
    QTemporaryDir m_scratch;

    Draft &draft() { return Draft::of(m_desk->session(), m_box); }

    std::string openReview()
    {
        std::string id =
            m_desk->call(operations::review, {.id = m_box, .what = "Try it", .waitSec = 0}).valueOr({}).reviewId;
        test::eventually([&] { return m_desk->session().inventory().find(m_box)->review.has_value(); });
        show(Place::Review);
        return id;
    }

    void show(Place::Kind page)
    {
        m_desk->window().go({page, m_box});
        EVENTUALLY(m_desk->share("screen", m_teal) > 0.5);
    }

    // From and to fractions of the canvas.
    void drag(QPointF from, QPointF to)
    {
        QWidget *canvas = m_desk->find("canvas");
        const auto at = [canvas](QPointF part) {
            return QPoint(int(part.x() * canvas->width()), int(part.y() * canvas->height()));
        };
        QTest::mousePress(canvas, Qt::LeftButton, {}, at(from));
        QTest::mouseRelease(canvas, Qt::LeftButton, {}, at(to));
    }

    QByteArray download(const HumanAttachment &attachment)
    {
        QByteArray bytes;
        Result<Client> client = Client::of(m_desk->agent().endpoint());
        const Result<void> fetched = client->download(attachment.url, [&bytes](std::string_view piece) {
            bytes += QByteArrayView(piece.data(), qsizetype(piece.size()));
            return Result<void>();
        });
        return fetched ? bytes : QByteArray();
    }

    QByteArray decode(const HumanAttachment &recording, const QStringList &output)
    {
        QSaveFile file(m_scratch.filePath("sent.mp4"));
        file.open(QIODevice::WriteOnly);
        file.write(download(recording));
        file.commit();
        QProcess ffmpeg;
        ffmpeg.start("ffmpeg", QStringList{"-v", "error", "-i", file.fileName()} << output << "-");
        ffmpeg.waitForFinished(test::patienceMs);
        return ffmpeg.readAllStandardOutput();
    }

    // With the pointer in the middle of the screen. The note is sent while the recording still runs.
    HumanAttachment recordAsNote(const QString &hint)
    {
        show(Place::Box);
        m_desk->click("markUp");
        m_desk->click("interact");
        m_desk->click("record");
        [&] { QCOMPARE(m_desk->text("markupHint"), hint); }();
        test::eventually([&] {
            const QWidget *screen = m_desk->find("screen");
            QTest::mouseMove(m_desk->window().windowHandle(), screen->mapTo(screen->window(), screen->rect().center()));
            return !m_desk->text("record").contains(QRegularExpression("0:0[01]"));
        });
        m_desk->click("sendNote");
        test::eventually([&] { return draft().isEmpty(); });
        const std::vector<HumanNote> notes = m_desk->run(m_box, "true").fromHuman;
        return notes.size() == 1 && notes[0].attachments.size() == 1 ? notes[0].attachments[0] : HumanAttachment();
    }

    // Qt connects to a sound server once, so the case with one runs in a program of its own.
    void runAgainWithAMicrophone()
    {
        const QString socket = m_scratch.filePath("sound");
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("VITRINE_TEST_SOUND", "unix:" + socket);
        QProcessEnvironment secluded;
        for (const char *name : {"HOME", "XDG_RUNTIME_DIR"})
            secluded.insert(name, m_scratch.path());
        secluded.insert("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        secluded.insert("DBUS_SYSTEM_BUS_ADDRESS", "disabled:");
        QProcess server;
        server.setProcessEnvironment(secluded);
        server.start("pulseaudio", {"-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm", "--realtime=no",
                                    "--high-priority=no", "-L", "module-sine-source frequency=440", "-L",
                                    "module-native-protocol-unix auth-anonymous=1 socket=" + socket});
        EVENTUALLY(QFile::exists(socket));
        QProcess again;
        again.setProcessEnvironment(environment);
        again.setProcessChannelMode(QProcess::MergedChannels);
        again.start(QCoreApplication::applicationFilePath(), {"MarkupTest", QTest::currentTestFunction()});
        const bool passed = again.waitForFinished(4 * test::patienceMs) && again.exitStatus() == QProcess::NormalExit
                            && again.exitCode() == 0;
        server.terminate();
        server.waitForFinished();
        QVERIFY2(passed, again.readAll().left(3000));
    }

private slots:
    void initTestCase()
    {
        m_desk = std::make_unique<test::Desk>();
        m_box = m_desk->startBox("Coupon", "workstation");
        m_desk->openTerminal(m_box, m_teal.name().toStdString());
    }

    void cleanupTestCase() { m_desk.reset(); }

    void cleanup()
    {
        m_desk->window().go({});
        draft().clear();
    }

    void marksAreUndoneAndRedoneAndReachTheAgentInThePicture()
    {
        const std::string review = openReview();
        m_desk->click("circle");
        QCOMPARE(test::accessProblems(*m_desk->find("reviewPage")), QStringList());
        drag({0.2, 0.2}, {0.4, 0.4});
        m_desk->type("markLabel", "<b>Wrong</b> total\r");
        m_desk->click("arrow");
        drag({0.9, 0.9}, {0.7, 0.9});
        m_desk->click("undo");
        m_desk->click("undo");
        QVERIFY(draft().isEmpty());
        m_desk->click("redo");
        m_desk->click("label");
        drag({0.1, 0.7}, {0.1, 0.7});
        QTest::keyClick(m_desk->find("markLabel"), Qt::Key_Escape); // no words, so no label
        drag({0.1, 0.7}, {0.1, 0.7});
        m_desk->type("markLabel", "Cut off");
        m_desk->click("requestChanges");

        const auto answer = m_desk->call(operations::review, {.id = m_box, .waitSec = 50, .reviewId = review});
        VERIFY_OK(answer);
        QCOMPARE(answer->report.value_or(Report()).attachments.size(), 1U);
        const HumanAttachment &sent = answer->report->attachments[0];
        QCOMPARE(sent.labels, (std::vector<std::string>{"1: <b>Wrong</b> total", "2: Cut off"}));
        const QImage picture = QImage::fromData(download(sent));
        QCOMPARE(picture.size(), QSize(1280, 800));
        QCOMPARE(picture.pixelColor(256, 240), QColor(markColour)); // the circle's left end
        QCOMPARE(picture.pixelColor(384, 240), m_teal);
        QCOMPARE(picture.pixelColor(1024, 720), m_teal); // where the arrow was
        EVENTUALLY(draft().isEmpty());
    }

    void aDraftSurvivesAFailedSendAndARestart()
    {
        const std::string review = openReview();
        m_desk->type("feedback", "Nearly");
        m_desk->click("arrow");
        for (const Qt::Key key : {Qt::Key_Space, Qt::Key_Left, Qt::Key_Left, Qt::Key_Up, Qt::Key_Space})
            QTest::keyClick(m_desk->find("canvas"), key);
        m_desk->type("markLabel", "By keyboard\r");
        m_desk->click("record");
        QVERIFY(!draft().isSettled());
        m_desk->openTab("Steps");
        EVENTUALLY(draft().isSettled());
        m_desk->killEngine(SIGKILL);
        m_desk->click("approve");
        EVENTUALLY(m_desk->text("refusalBanner").startsWith("Nothing was sent"));
        QCOMPARE(m_desk->text("feedback"), "Nearly");

        m_desk->startEngine();
        m_desk->restartApp();
        show(Place::Review);
        QCOMPARE(m_desk->text("feedback"), "Nearly");
        QCOMPARE(m_desk->text("attachment"), "By keyboard");
        m_desk->click("attachment");
        EVENTUALLY(m_desk->share("canvas", m_teal) > 0.8 && m_desk->find("undo")->isEnabled());
        m_desk->click("approve");
        const auto answer = m_desk->call(operations::review, {.id = m_box, .waitSec = 50, .reviewId = review});
        VERIFY_OK(answer);
        const Report report = answer->report.value_or(Report());
        COMPARE_TEXT(report.message, "Nearly");
        QCOMPARE(report.attachments.size(), 2U);
        QCOMPARE(report.attachments[0].labels, std::vector<std::string>{"1: By keyboard"});
        QCOMPARE(report.attachments[1].kind, AttachmentKind::Recording);

        EVENTUALLY(draft().isEmpty());
        m_desk->restartApp();
        QVERIFY(draft().isEmpty());
    }

    void withoutAMicrophoneItRecordsThePointerSilently()
    {
        const HumanAttachment sent = recordAsNote("No microphone was found, so this recording is silent.");
        QVERIFY(sent.durationSec > 1);
        QVERIFY(decode(sent, {"-vn", "-f", "s16le"}).isEmpty());
        const QImage frame =
            QImage::fromData(decode(sent, {"-ss", "1", "-frames:v", "1", "-f", "image2pipe", "-c:v", "png"}));
        QCOMPARE(frame.size(), QSize(1280, 800));
        QVERIFY(qAbs(frame.pixelColor(300, 300).red() - m_teal.red()) < 12);
        QVERIFY(frame.pixelColor(632, 392).red() > m_teal.red() + 50);
    }

    void theVoiceIsInTheRecording()
    {
        if (!qEnvironmentVariableIsSet("VITRINE_TEST_SOUND"))
            return runAgainWithAMicrophone();
        const HumanAttachment sent = recordAsNote("Recording this picture, your pointer and your voice.");
        const QByteArray sound = decode(sent, {"-vn", "-ar", "8000", "-f", "s16le"});
        const auto *samples = reinterpret_cast<const qint16 *>(sound.constData());
        // The tone of 440 Hz rises through its middle every 18 samples.
        int periods = 0;
        for (qsizetype at = 1, last = 0; at < sound.size() / 2; ++at) {
            if (samples[at - 1] < 1000 && samples[at] >= 1000)
                periods += std::abs(at - std::exchange(last, at) - 18) <= 1 ? 1 : 0;
        }
        QVERIFY2(periods > 220, qPrintable(QString::number(periods)));
    }
};

VITRINE_TEST(MarkupTest)
#include "markup_test.moc"
