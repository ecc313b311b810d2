// Plays one video file into pictures. It is all that the player knows of Qt Multimedia.
#pragma once

#include <QImage>
#include <QObject>
#include <QTimer>

#include <optional>

class QMediaPlayer;
class QVideoFrame;

namespace vitrine::ui {

// Times are in milliseconds. Destroying it closes the file.
class Playback : public QObject
{
    Q_OBJECT

public:
    Playback();
    ~Playback() override;

    // It then stands at the first frame.
    void open(const QString &path);
    bool isPlaying() const;
    void setPlaying(bool playing);
    void setSpeed(double speed);
    qint64 duration() const;
    qint64 position() const;
    // May be called as often as a slider moves.
    void seek(qint64 position);

signals:
    void frameChanged(const QImage &frame);
    void changed(); // any of the above
    void ended();
    void failed();

private:
    void show(const QVideoFrame &frame);
    void applySeek();
    void reopenAt(qint64 position);
    void onLoaded();
    void onEnd();

    QMediaPlayer *m_player;
    QTimer m_seekPause;
    QTimer m_seekPatience;
    QTimer m_firstFramePatience;
    std::optional<qint64> m_wanted;   // a seek that waits for its turn
    std::optional<qint64> m_parkedAt; // where the last seek went, until playing goes on
    bool m_hasShownFrame = false;
    qint64 m_duration = 0;
};

} // namespace vitrine::ui
