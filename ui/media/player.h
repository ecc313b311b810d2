// Shows one recording, with its controls: play, a bar to scrub on, speed and Save as.
#pragma once

#include "ui/media/clip.h"

#include <QImage>
#include <QWidget>

#include <memory>

class QComboBox;
class QPushButton;
class QSlider;
class QTemporaryFile;

namespace vitrine::ui {

class ClipFetch;
class Label;
class Playback;
class Session;
class StateView;

// It costs nothing before its first clip, and pauses when it is hidden.
class Player : public QWidget
{
    Q_OBJECT

public:
    Player(Session &session, QWidget *parent);
    ~Player() override;

    void open(const Clip &clip, bool plays = true);
    void clear();
    // What is on show; null until the clip has come.
    QImage frame() const { return m_frame; }

signals:
    // It has played to its end, or cannot be played.
    void finished();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void play(const QString &path);
    void fail(const QString &why);
    void togglePlaying();
    void showControls();
    void paintFrame();

    Session &m_session;
    Clip m_clip;
    bool m_plays = false; // once it has come
    QImage m_frame;
    QWidget *m_video;
    StateView *m_state;
    QPushButton *m_play;
    QSlider *m_scrubber;
    Label *m_time;
    QComboBox *m_speed;
    QPushButton *m_save;
    std::unique_ptr<QTemporaryFile> m_copy;
    std::unique_ptr<QObject> m_opening; // what waits on behalf of this clip goes with it
    std::unique_ptr<Playback> m_playback;
};

} // namespace vitrine::ui
