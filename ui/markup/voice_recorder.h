// Records what the person is looking at, with their pointer and their voice, into a draft.
#pragma once

#include "ui/markup/recording_writer.h"

#include <QElapsedTimer>
#include <QTimer>

#include <functional>

class QAudioSource;
class QIODevice;

namespace vitrine::ui {

class Draft;

class VoiceRecorder : public QObject
{
    Q_OBJECT

public:
    VoiceRecorder(Draft &draft, std::function<Scene()> scene, QObject *parent);
    // What has been recorded stays in the draft.
    ~VoiceRecorder() override;

    bool isRecording() const { return m_writer != nullptr; }
    int seconds() const { return m_seconds; }
    // Without a microphone it records all the same.
    void start();
    void stop();

signals:
    // It began or ended, or another second has passed.
    void changed();
    // Something that the person should know, such as that nobody will hear them.
    void notice(const QString &sentence);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    bool openMicrophone();
    void closeMicrophone();
    void takeSound();
    void takeScene();

    Draft &m_draft;
    std::function<Scene()> m_scene;
    RecordingWriter *m_writer = nullptr;
    QAudioSource *m_microphone = nullptr;
    QIODevice *m_sound = nullptr;
    QByteArray m_samples;
    std::string m_item;
    QElapsedTimer m_clock;
    QTimer m_tick;
    int m_seconds = 0;
    qint64 m_pressedUntilMs = 0;
    bool m_hasHeard = false;
};

} // namespace vitrine::ui
