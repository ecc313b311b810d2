// A step's output, and the player of its recordings.
#include "access.h"
#include "desk.h"
#include "ui/media/player.h"
#include "ui/steps/step_model.h"
#include "ui/text/terminal_text.h"

#include <QApplication>
#include <QComboBox>
#include <QDir>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>

using namespace vitrine;
using namespace vitrine::ui;

namespace {

const QColor teal("#128a8a");
const QColor pink("#c04080");
const QColor amber("#e0a020");

// Video does not keep colours exactly.
bool shows(const Player *player, const QColor &colour)
{
    const QImage frame = player ? player->frame() : QImage();
    const QColor seen = frame.isNull() ? QColor(Qt::black) : frame.pixelColor(frame.rect().center());
    return qAbs(seen.red() - colour.red()) + qAbs(seen.green() - colour.green()) + qAbs(seen.blue() - colour.blue())
           < 20;
}

QByteArray contentOf(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace

// One box, whose screen goes from teal to pink in one step and to amber in another.
class StepsTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<test::Desk> m_desk;
    std::string m_id;

    StepModel &steps() const { return *m_desk->window().findChild<StepModel *>(); }
    Player *player() const
    {
        const QWidget *dialog = m_desk->find("stepDialog");
        return dialog ? dialog->findChild<Player *>() : nullptr;
    }
    bool isPlaying() const { return m_desk->find("play") && m_desk->find("play")->accessibleName() == "Pause"; }

    Clip recordingOf(const std::string &note) const
    {
        for (const Step &step : steps().steps()) {
            if (step.note == note && recordedSeconds(step))
                return clipsOf(m_id, step).front();
        }
        return {};
    }

    QString fileOf(const Clip &clip) const
    {
        return QString::fromStdString(m_desk->folder().media() + '/')
               + QUrl(QString::fromStdString(clip.url)).fileName();
    }

    void paint(const QColor &colour, const std::string &note)
    {
        const std::string name = colour.name().toUpper().toStdString();
        m_desk->run(m_id,
                    "sleep 0.3; printf '\\e]11;" + name
                        + "\\a' >/work/paint; until import -window root -crop 1x1+600+400 "
                        + "-depth 8 txt: | grep -q '" + name + "'; do :; done; sleep 0.7",
                    note);
        EVENTUALLY(!recordingOf(note).url.empty());
    }

private slots:
    void initTestCase()
    {
        m_desk = std::make_unique<test::Desk>();
        m_id = m_desk->startBox("Colours", "workstation");
        m_desk->window().go({Place::Box, m_id});
        m_desk->run(m_id, "mkfifo /work/paint");
        m_desk->openTerminal(m_id, teal.name().toStdString(), "cat <>/work/paint");
        m_desk->run(m_id, "until import -window root -crop 1x1+600+400 -depth 8 txt: | grep -q 128A8A; do :; done");
        paint(pink, "Going pink");
        m_desk->run(m_id, "true", "In between");
        paint(amber, "Going amber");
    }
    void cleanupTestCase() { m_desk.reset(); }
    void init()
    {
        m_desk->window().go({});
        m_desk->window().go({Place::Box, m_id});
        EVENTUALLY(steps().isLoaded());
    }

    void outputShowsWhileTheCommandRunsAndWhenItHasFailed()
    {
        const std::string cmd =
            R"(printf '\e[31m<b>1%%\r<b>100%%\e[0m\n'; until test -e go; do sleep .02; done; echo oops >&2; exit 3)";
        VERIFY_OK(m_desk->call(operations::exec, {.id = m_id, .note = "Building", .cmd = cmd, .stream = true}));
        m_desk->clickRow("steps", "Building");
        EVENTUALLY(m_desk->text("stepOutput") == "<b>100%" && m_desk->text("outputRemark") == "still running");
        COMPARE_TEXT(m_desk->text("stepText").toStdString(), cmd);
        m_desk->run(m_id, "touch go");
        EVENTUALLY(m_desk->text("stepOutput") == "<b>100%\n\nStandard error\noops");
        QVERIFY(m_desk->text("stepDetail").endsWith("exit 3"));
        QCOMPARE(test::accessProblems(*m_desk->find("stepDialog")), QStringList());
        m_desk->click("next");
        EVENTUALLY(m_desk->text("stepText") == "touch go" && m_desk->find("stepOutput")
                   && m_desk->text("stepOutput") == "");
    }

    void aRecordingPlaysIsScrubbedAndIsSaved()
    {
        m_desk->openTab("Screenshots");
        m_desk->clickRow("gallery", "Going pink");
        EVENTUALLY(shows(player(), pink) && !isPlaying());
        auto *scrubber = qobject_cast<QSlider *>(m_desk->find("scrubber"));
        EVENTUALLY(scrubber->value() == scrubber->maximum() && scrubber->maximum() > 500);
        QTest::keyClick(scrubber, Qt::Key_Home);
        EVENTUALLY(shows(player(), teal));
        QTest::keyClick(scrubber, Qt::Key_End);
        EVENTUALLY(shows(player(), pink));
        QTest::keyClick(scrubber, Qt::Key_Home);
        EVENTUALLY(shows(player(), teal));
        QVERIFY(!isPlaying());
        QTest::keyClick(m_desk->find("speed"), Qt::Key_Down);
        QCOMPARE(qobject_cast<QComboBox *>(m_desk->find("speed"))->currentText(), "1.5×");
        QTest::keyClick(scrubber, Qt::Key_Space);
        EVENTUALLY(shows(player(), pink));
        QCOMPARE(test::accessProblems(*m_desk->find("stepDialog")), QStringList());

        const QTemporaryDir folder;
        m_desk->click("saveClip");
        auto *dialog = qobject_cast<QFileDialog *>(m_desk->find("saveClipDialog"));
        QVERIFY(dialog && dialog->selectedFiles().value(0).endsWith("Going pink.mp4"));
        dialog->findChild<QLineEdit *>("fileNameEdit")->setText(folder.filePath("pink"));
        static_cast<QDialog *>(dialog)->accept();
        const QByteArray kept = contentOf(fileOf(recordingOf("Going pink")));
        EVENTUALLY(!kept.isEmpty() && contentOf(folder.filePath("pink.mp4")) == kept);
    }

    void playAllGoesFromStepToStep()
    {
        m_desk->openTab("Screenshots");
        m_desk->click("playAll");
        QVERIFY(player());
        QStringList ended;
        connect(m_desk->find("stepDialog")->findChild<Player *>(), &Player::finished, this, [&] { ended << "one"; });
        EVENTUALLY(m_desk->text("stepTitle") == "Going amber" && shows(player(), amber) && !isPlaying());
        EVENTUALLY(ended.size() == steps().recorded()->rowCount());
        player()->disconnect(this);
        QVERIFY(!m_desk->find("stepDialog")->findChild<QPushButton *>("playAll")->isChecked());
        m_desk->click("previous");
        QCOMPARE(m_desk->text("stepTitle"), "Going pink");
        EVENTUALLY(shows(player(), pink));
    }

    void aLinkThatHasExpiredIsRenewed()
    {
        Clip clip = recordingOf("Going amber");
        clip.url = QString::fromStdString(clip.url).replace("expires=1", "expires=").toStdString();
        Player own(m_desk->session(), nullptr);
        own.open(clip, false);
        EVENTUALLY(shows(&own, pink));
    }

    void aMissingOrDamagedRecordingShowsAMessage()
    {
        const QString path = fileOf(recordingOf("Going pink"));
        const QByteArray whole = contentOf(path);
        const auto replaceWith = [&path](const QByteArray &bytes) {
            QFile file(path);
            QVERIFY(file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size());
        };
        QVERIFY(QFile::remove(path));
        m_desk->clickRow("steps", "Going pink");
        EVENTUALLY(m_desk->text("playerText").contains("no longer has it"));

        const qsizetype frames = whole.indexOf("mdat") + 4;
        for (const QByteArray &bytes :
             {QByteArray(), QByteArray("#EXTM3U\n#EXTINF:1,\nother.mp4\n"), whole.left(100), whole.left(frames),
              whole.left(frames) + QByteArray(whole.size() - frames, 'x')}) {
            replaceWith(bytes);
            m_desk->click("playerAction");
            QCoreApplication::processEvents();
            EVENTUALLY(m_desk->text("playerText").contains("damaged"));
            QVERIFY(!m_desk->find("play")->isEnabled());
        }
        replaceWith(whole);
        m_desk->click("playerAction");
        EVENTUALLY(shows(player(), pink));
    }

    void outputIsPlainText()
    {
        QCOMPARE(terminalText("\x1b]0;title\x07one\r\n\x1b[1;32mtwo\x1b(B\x1b[m\b\n\n"), "one\ntwo\\u0008");
        QCOMPARE(terminalText("10%\r55%\r\x1b[Kdone\r"), "done");
    }
};

VITRINE_TEST(StepsTest)
#include "steps_test.moc"
