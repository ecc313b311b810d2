#include "ui/media/playback.h"

#include <QAudioDevice>
#include <QAudioOutput>
#include <QFile>
#include <QMediaDevices>
#include <QMediaPlayer>
#include <QUrl>
#include <QVideoFrame>
#include <QVideoSink>

#include <libyuv/convert_argb.h>

namespace vitrine::ui {
namespace {

constexpr int seekPauseMs = 60;
constexpr int seekPatienceMs = 250;
constexpr int firstFramePatienceMs = 20'000;
constexpr int frameMs = 70;

// FFmpeg would take anything, even a playlist that names other files and hosts.
bool isMp4OrWebm(const QString &path)
{
    QFile file(path);
    const QByteArray head = file.open(QIODevice::ReadOnly) ? file.read(8) : QByteArray();
    return head.mid(4) == "ftyp" || head.startsWith("\x1a\x45\xdf\xa3");
}

// QVideoFrame::toImage() starts OpenGL, which takes long and much memory, so it is left for the unusual formats.
QImage imageOf(QVideoFrame frame)
{
    const bool isFromHardware = frame.pixelFormat() == QVideoFrameFormat::Format_NV12;
    const bool isUsual = isFromHardware || frame.pixelFormat() == QVideoFrameFormat::Format_YUV420P;
    if (!isUsual || !frame.map(QVideoFrame::ReadOnly))
        return frame.toImage();
    QImage image(frame.size(), QImage::Format_RGB32);
    const int stride = int(image.bytesPerLine());
    if (isFromHardware) {
        libyuv::NV12ToARGB(frame.bits(0), frame.bytesPerLine(0), frame.bits(1), frame.bytesPerLine(1), image.bits(),
                           stride, image.width(), image.height());
    } else {
        libyuv::I420ToARGB(frame.bits(0), frame.bytesPerLine(0), frame.bits(1), frame.bytesPerLine(1), frame.bits(2),
                           frame.bytesPerLine(2), image.bits(), stride, image.width(), image.height());
    }
    frame.unmap();
    return image;
}

} // namespace

Playback::Playback()
    : m_player(new QMediaPlayer(this))
{
    auto *sink = new QVideoSink(this);
    m_player->setVideoSink(sink);
    for (QTimer *timer : {&m_seekPause, &m_seekPatience, &m_firstFramePatience})
        timer->setSingleShot(true);
    connect(&m_seekPause, &QTimer::timeout, this, &Playback::applySeek);
    connect(&m_seekPatience, &QTimer::timeout, this, [this] { reopenAt(m_player->position()); });
    connect(&m_firstFramePatience, &QTimer::timeout, this, &Playback::failed);
    connect(sink, &QVideoSink::videoFrameChanged, this, &Playback::show);
    connect(m_player, &QMediaPlayer::positionChanged, this, &Playback::changed);
    connect(m_player, &QMediaPlayer::durationChanged, this, [this](qint64 length) {
        m_duration = qMax(m_duration, length); // it is 0 for a moment while the file is opened again
        emit changed();
    });
    connect(m_player, &QMediaPlayer::playbackStateChanged, this, &Playback::changed);
    connect(m_player, &QMediaPlayer::errorOccurred, this, &Playback::failed);
    connect(
        m_player, &QMediaPlayer::mediaStatusChanged, this,
        [this](QMediaPlayer::MediaStatus status) {
            if (status == QMediaPlayer::LoadedMedia)
                onLoaded();
            else if (status == QMediaPlayer::EndOfMedia && m_player->mediaStatus() == status)
                onEnd();
            else if (status == QMediaPlayer::InvalidMedia)
                emit failed();
        },
        Qt::QueuedConnection);
}

Playback::~Playback()
{
    m_player->disconnect(this);
    delete m_player; // before the sink, into which its threads draw
}

void Playback::open(const QString &path)
{
    if (!isMp4OrWebm(path))
        return emit failed();
    m_player->setSource(QUrl::fromLocalFile(path));
    m_duration = m_player->duration();
    m_player->pause();
    m_firstFramePatience.start(firstFramePatienceMs);
}

void Playback::onLoaded()
{
    if (!m_player->hasVideo())
        return emit failed();
    if (m_player->hasAudio() && !m_player->audioOutput() && !QMediaDevices::defaultAudioOutput().isNull())
        m_player->setAudioOutput(new QAudioOutput(this));
}

void Playback::onEnd()
{
    m_seekPatience.stop();
    if (!m_hasShownFrame) {
        emit failed();
    } else if (!m_parkedAt) {
        emit ended();
    }
    emit changed();
}

void Playback::show(const QVideoFrame &frame)
{
    const QImage image = frame.isValid() ? imageOf(frame) : QImage();
    if (image.isNull())
        return; // the last frame stays when the video ends
    m_hasShownFrame = true;
    m_firstFramePatience.stop();
    m_seekPatience.stop();
    emit frameChanged(image);
}

bool Playback::isPlaying() const
{
    return m_player->playbackState() == QMediaPlayer::PlayingState;
}

void Playback::setPlaying(bool playing)
{
    if (playing == isPlaying())
        return;
    if (!playing)
        return m_player->pause();
    applySeek();
    m_seekPatience.stop();
    if (std::exchange(m_parkedAt, std::nullopt) == m_duration)
        reopenAt(0);
    m_player->play();
}

void Playback::setSpeed(double speed)
{
    m_player->setPlaybackRate(speed);
}

qint64 Playback::duration() const
{
    return m_duration;
}

qint64 Playback::position() const
{
    const bool hasEnded = m_player->mediaStatus() == QMediaPlayer::EndOfMedia;
    return m_wanted.value_or(m_parkedAt.value_or(hasEnded ? m_duration : m_player->position()));
}

void Playback::seek(qint64 position)
{
    m_wanted = qBound<qint64>(0, position, m_duration);
    if (!m_seekPause.isActive())
        applySeek();
    emit changed();
}

void Playback::applySeek()
{
    if (!m_wanted)
        return;
    // A seek gives the frame that begins next, and none does within the last.
    const qint64 target = qMax<qint64>(0, qMin(*m_wanted, m_duration - frameMs));
    m_parkedAt = isPlaying() ? std::nullopt : m_wanted;
    m_wanted.reset();
    m_seekPause.start(seekPauseMs);
    if (m_player->playbackState() == QMediaPlayer::StoppedState)
        return reopenAt(target);
    m_player->setPosition(target);
    if (m_parkedAt && !m_seekPatience.isActive())
        m_seekPatience.start(seekPatienceMs);
}

// Once it has read to the end of the file, Qt 6.4 gives no frame for a seek while it is paused.
void Playback::reopenAt(qint64 position)
{
    const QUrl source = m_player->source();
    const qreal speed = m_player->playbackRate();
    m_player->setSource({});
    m_player->setSource(source);
    m_player->setPosition(position);
    m_player->pause();
    m_player->setPlaybackRate(speed);
}

} // namespace vitrine::ui
