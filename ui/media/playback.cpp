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
    if (frame.pixelFormat() != QVideoFrameFormat::Format_YUV420P || !frame.map(QVideoFrame::ReadOnly))
        return frame.toImage();
    QImage image(frame.size(), QImage::Format_RGB32);
    libyuv::I420ToARGB(frame.bits(0), frame.bytesPerLine(0), frame.bits(1), frame.bytesPerLine(1), frame.bits(2),
                       frame.bytesPerLine(2), image.bits(), int(image.bytesPerLine()), image.width(), image.height());
    frame.unmap();
    return image;
}

} // namespace

Playback::Playback()
    : m_player(new QMediaPlayer(this))
{
    auto *sink = new QVideoSink(this);
    m_player->setVideoSink(sink);
    m_seekPause.setSingleShot(true);
    m_seekPause.setInterval(seekPauseMs);
    connect(&m_seekPause, &QTimer::timeout, this, &Playback::applySeek);
    connect(sink, &QVideoSink::videoFrameChanged, this, &Playback::show);
    connect(m_player, &QMediaPlayer::positionChanged, this, &Playback::changed);
    connect(m_player, &QMediaPlayer::durationChanged, this, &Playback::changed);
    connect(m_player, &QMediaPlayer::playbackStateChanged, this, &Playback::changed);
    connect(m_player, &QMediaPlayer::errorOccurred, this, &Playback::failed);
    connect(m_player, &QMediaPlayer::mediaStatusChanged, this, [this](QMediaPlayer::MediaStatus status) {
        if (status == QMediaPlayer::EndOfMedia && m_hasShownFrame)
            emit ended();
        else if (status == QMediaPlayer::EndOfMedia || status == QMediaPlayer::InvalidMedia)
            emit failed();
    });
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
    if (m_player->mediaStatus() != QMediaPlayer::LoadingMedia && !m_player->hasVideo())
        return emit failed();
    if (m_player->hasAudio() && !QMediaDevices::defaultAudioOutput().isNull())
        m_player->setAudioOutput(new QAudioOutput(this));
    m_player->pause();
}

void Playback::show(const QVideoFrame &frame)
{
    const QImage image = frame.isValid() ? imageOf(frame) : QImage();
    if (image.isNull())
        return; // the last frame stays when the video ends
    m_hasShownFrame = true;
    emit frameChanged(image);
}

bool Playback::isPlaying() const
{
    return m_player->playbackState() == QMediaPlayer::PlayingState;
}

void Playback::setPlaying(bool playing)
{
    if (playing)
        m_player->play();
    else if (isPlaying())
        m_player->pause();
}

void Playback::setSpeed(double speed)
{
    m_player->setPlaybackRate(speed);
}

qint64 Playback::duration() const
{
    return m_player->duration();
}

qint64 Playback::position() const
{
    return m_wanted.value_or(m_player->mediaStatus() == QMediaPlayer::EndOfMedia ? duration() : m_player->position());
}

void Playback::seek(qint64 position)
{
    m_wanted = qBound<qint64>(0, position, duration());
    if (!m_seekPause.isActive())
        applySeek();
    emit changed();
}

void Playback::applySeek()
{
    if (!m_wanted)
        return;
    const qint64 wanted = *m_wanted;
    if (m_player->playbackState() == QMediaPlayer::StoppedState)
        m_player->pause();
    m_player->setPosition(wanted);
    m_wanted.reset();
    m_seekPause.start();
}

} // namespace vitrine::ui
