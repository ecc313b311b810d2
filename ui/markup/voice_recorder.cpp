#include "ui/markup/voice_recorder.h"

#include "protocol/codec_messages.h"
#include "ui/markup/draft.h"
#include "ui/media/backend.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"

#include <QAudioDevice>
#include <QAudioSource>
#include <QCoreApplication>
#include <QEvent>
#include <QMediaDevices>
#include <QPointer>

namespace vitrine::ui {
namespace {

constexpr Millis frameInterval = 66ms;
constexpr int maxSeconds = 15 * 60;
constexpr int clickShownMs = 300; // a click is shorter than a frame
constexpr int silentAfterSeconds = 3;
constexpr int bytesPerMs = codec::samplesPerSecond / 1000 * 2;

} // namespace

VoiceRecorder::VoiceRecorder(Draft &draft, std::function<Scene()> scene, QObject *parent)
    : QObject(parent)
    , m_draft(draft)
    , m_scene(std::move(scene))
{
    m_tick.setInterval(frameInterval);
    connect(&m_tick, &QTimer::timeout, this, &VoiceRecorder::takeScene);
}

VoiceRecorder::~VoiceRecorder()
{
    blockSignals(true);
    stop();
}

void VoiceRecorder::start()
{
    const Scene first = m_scene();
    if (isRecording() || first.frame.isNull())
        return;
    const bool hasMicrophone = openMicrophone();
    m_item = m_draft.add({.kind = AttachmentKind::Recording, .hasVoice = hasMicrophone}, first.frame);
    m_writer = new RecordingWriter(&m_draft); // which completes the file after this page has gone
    if (const Result<void> opened = m_writer->open(m_draft.videoFile(m_item), first, hasMicrophone); !opened) {
        closeMicrophone();
        delete std::exchange(m_writer, nullptr);
        m_draft.remove(m_item);
        emit notice(Tr::tr("Nothing could be recorded. %1").arg(errorText(opened.error())));
        return;
    }
    m_draft.setUnfinished(m_item, true);
    m_seconds = 0;
    m_pressedUntilMs = 0;
    m_hasHeard = false;
    m_clock.start();
    m_tick.start();
    QCoreApplication::instance()->installEventFilter(this);
    emit changed();
    if (!hasMicrophone)
        emit notice(Tr::tr("No microphone was found, so this recording is silent."));
}

void VoiceRecorder::stop()
{
    if (!isRecording())
        return;
    m_tick.stop();
    QCoreApplication::instance()->removeEventFilter(this);
    takeSound();
    closeMicrophone();
    RecordingWriter *writer = std::exchange(m_writer, nullptr);
    m_draft.replace(
        {.name = m_item, .kind = AttachmentKind::Recording, .seconds = qMax(1, m_seconds), .hasVoice = m_hasHeard});
    writer->finish(
        [writer, draft = &m_draft, item = m_item, alive = QPointer(this)](const Result<std::string> &cutShort) {
            if (!cutShort)
                draft->remove(item);
            if (alive && !cutShort)
                emit alive->notice(Tr::tr("Nothing could be recorded. %1").arg(errorText(cutShort.error())));
            else if (alive && !cutShort->empty())
                emit alive->notice(Tr::tr("The recording ended early. %1").arg(plainLine(*cutShort)));
            draft->setUnfinished(item, false);
            writer->deleteLater();
        });
    emit changed();
}

bool VoiceRecorder::openMicrophone()
{
    prepareMultimedia();
    const QAudioDevice device = QMediaDevices::defaultAudioInput();
    // A monitor is what the loudspeakers play, which a sound server offers when there is nothing else.
    if (device.isNull() || device.id().endsWith(".monitor"))
        return false;
    QAudioFormat format;
    format.setSampleRate(codec::samplesPerSecond);
    format.setChannelCount(1);
    format.setSampleFormat(QAudioFormat::Int16);
    m_microphone = new QAudioSource(device, format, &m_draft);
    m_sound = m_microphone->start();
    if (!m_sound || m_microphone->error() != QAudio::NoError) {
        closeMicrophone();
        return false;
    }
    connect(m_sound, &QIODevice::readyRead, this, &VoiceRecorder::takeSound);
    return true;
}

void VoiceRecorder::closeMicrophone()
{
    m_sound = nullptr;
    m_samples.clear();
    // Qt 6.4 runs the event loop in its destructor, and aborts there if it was not stopped first.
    if (QAudioSource *microphone = std::exchange(m_microphone, nullptr)) {
        microphone->stop();
        microphone->deleteLater();
    }
}

void VoiceRecorder::takeSound()
{
    if (!m_sound || !m_writer)
        return;
    m_samples += m_sound->readAll();
    while (m_samples.size() >= 2) {
        const QByteArray piece = m_samples.left(qMin<qsizetype>(m_samples.size() & ~1, 500 * bytesPerMs));
        m_hasHeard = m_hasHeard || piece.count('\0') < piece.size();
        m_writer->addSound(piece, int(qMax(0LL, m_clock.elapsed() - m_samples.size() / bytesPerMs)));
        m_samples.remove(0, piece.size());
    }
}

void VoiceRecorder::takeScene()
{
    if (m_writer->hasEnded())
        return stop();
    const qint64 atMs = m_clock.elapsed();
    Scene scene = m_scene();
    scene.isPressed = scene.isPressed || atMs < m_pressedUntilMs;
    m_writer->addScene(scene, int(atMs));

    const int before = std::exchange(m_seconds, int(atMs / 1000));
    if (before != m_seconds)
        emit changed();
    if (m_microphone && !m_hasHeard && before < silentAfterSeconds && m_seconds >= silentAfterSeconds)
        emit notice(Tr::tr("The microphone gives no sound. Is it muted?"));
    if (m_seconds >= maxSeconds) {
        stop();
        emit notice(Tr::tr("A recording ends after %n minute(s).", nullptr, maxSeconds / 60));
    }
}

bool VoiceRecorder::eventFilter(QObject *, QEvent *event)
{
    if (event->type() == QEvent::MouseButtonPress)
        m_pressedUntilMs = m_clock.elapsed() + clickShownMs;
    return false;
}

} // namespace vitrine::ui
