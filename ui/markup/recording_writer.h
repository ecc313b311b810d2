// Turns frames and sound into an MP4 file, through vitrine-codec and off the UI thread.
#pragma once

#include "core/process.h"
#include "ui/markup/marks.h"

#include <QObject>
#include <QThreadPool>

#include <atomic>
#include <optional>

namespace vitrine::ui {

// What is on view at one moment.
struct Scene
{
    QImage frame;
    Marks marks;
    std::optional<QPoint> pointer; // in the frame's pixels
    bool isPressed = false;
};

// The scene with its marks and a highlight around the pointer, fitted into `size`.
QImage composeScene(const Scene &scene, QSize size);

class RecordingWriter : public QObject
{
public:
    explicit RecordingWriter(QObject *parent);
    // Completes the file.
    ~RecordingWriter() override;

    // The video keeps the shape of `first`.
    Result<void> open(const QString &file, const Scene &first, bool withSound);
    // Skipped while the encoder is behind.
    void addScene(const Scene &scene, int atMs);
    void addSound(const QByteArray &samples, int atMs);
    // The codec takes no more, and finish() will say why.
    bool hasEnded() const { return m_hasEnded; }
    // Gives why the recording was cut short, or nothing if it is whole. An error means that there is no recording.
    void finish(Done<std::string> done);

private:
    void send(const void *bytes, std::size_t size);
    Result<std::string> collect();

    QSize m_size;
    std::optional<Child> m_codec;
    UniqueFd m_socket;
    std::atomic<int> m_scenesWaiting = 0;
    std::atomic<bool> m_hasEnded = false;
    QThreadPool m_worker; // one thread, so in order
};

} // namespace vitrine::ui
