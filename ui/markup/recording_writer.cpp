#include "ui/markup/recording_writer.h"

#include "core/files.h"
#include "protocol/codec_messages.h"
#include "protocol/frames.h"
#include "ui/text/tr.h"

#include <QFile>
#include <QPainter>

#include <array>
#include <cerrno>
#include <sys/socket.h>

namespace vitrine::ui {
namespace {

constexpr int maxSide = 1920;
constexpr int maxScenesWaiting = 2;
const char *const maxMib = "480"; // below what an engine takes by default

void paintPointer(QPainter &painter, QPointF at, bool isPressed, qreal unit)
{
    const QColor glow = isPressed ? QColor(markColour) : QColor(255, 196, 0);
    painter.translate(at);
    painter.scale(unit, unit);
    painter.setPen(QPen(glow, 2.5));
    painter.setBrush(QColor(glow.red(), glow.green(), glow.blue(), isPressed ? 150 : 100));
    painter.drawEllipse(QPointF(), 20, 20);
    painter.setPen(QPen(Qt::white, 1.2));
    painter.setBrush(Qt::black);
    painter.drawPolygon(QPolygonF({{0, 0}, {0, 16}, {4.5, 12}, {11.5, 11.5}}));
}

} // namespace

QImage composeScene(const Scene &scene, QSize size)
{
    QImage composed(size, QImage::Format_RGB32);
    composed.fill(Qt::black);
    const QSize source = scene.frame.size();
    qreal scale = std::min(qreal(size.width()) / source.width(), qreal(size.height()) / source.height());
    if (scale > 0.99) // a video's sides are even, and a lost row is better than a blur
        scale = 1;
    const QPoint corner(qMax(0, int(size.width() - source.width() * scale) / 2),
                        qMax(0, int(size.height() - source.height() * scale) / 2));

    QPainter painter(&composed);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.translate(corner);
    painter.scale(scale, scale);
    painter.drawImage(scene.frame.rect(), scene.frame);
    paintMarks(painter, scene.marks, source);
    if (scene.pointer)
        paintPointer(painter, *scene.pointer, scene.isPressed, std::max(1.0, source.width() / 1280.0));
    return composed;
}

RecordingWriter::RecordingWriter(QObject *parent)
    : QObject(parent)
{
    m_worker.setMaxThreadCount(1);
}

RecordingWriter::~RecordingWriter()
{
    m_worker.waitForDone();
    static_cast<void>(collect());
}

Result<void> RecordingWriter::open(const QString &file, const Scene &first, bool withSound)
{
    const QSize source = first.frame.size();
    const QSize fitted = source.scaled(source.boundedTo({maxSide, maxSide}), Qt::KeepAspectRatio);
    m_size = QSize(fitted.width() & ~1, fitted.height() & ~1).expandedTo({2, 2});

    const std::string path = QFile::encodeName(file).toStdString();
    TRY(makeFolders(parentOf(path)));
    const UniqueFd video = TRY(openFile(path, O_WRONLY | O_CREAT | O_EXCL));
    std::array<int, 2> ends{};
    TRY(checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "connect to vitrine-codec"));
    m_socket.reset(ends[0]);
    const UniqueFd theirs(ends[1]);
    // Here and not on the worker: the codec ends with the thread that started it.
    const std::string program = TRY(ownProgram("vitrine-codec"));
    m_codec = TRY(spawn({.argv = {program, withSound ? "narrate" : "record", maxMib},
                         .descriptors = {{0, theirs.get()}, {1, theirs.get()}, {codec::videoFd, video.get()}},
                         .newSession = true}));
    addScene(first, 0);
    return {};
}

void RecordingWriter::addScene(const Scene &scene, int atMs)
{
    if (scene.frame.isNull() || m_scenesWaiting >= maxScenesWaiting)
        return;
    ++m_scenesWaiting;
    m_worker.start([this, scene, atMs] {
        const QImage composed = composeScene(scene, m_size);
        const codec::PatchHeader header{atMs, 0, 0, m_size.width(), m_size.height()};
        send(&header, sizeof header);
        send(composed.constBits(), std::size_t(composed.sizeInBytes()));
        --m_scenesWaiting;
    });
}

void RecordingWriter::addSound(const QByteArray &samples, int atMs)
{
    m_worker.start([this, samples, atMs] {
        const codec::PatchHeader header{atMs, codec::soundMark, 0, int(samples.size() / 2)};
        send(&header, sizeof header);
        send(samples.constData(), std::size_t(header.width) * 2);
    });
}

void RecordingWriter::finish(Done<std::string> done)
{
    m_worker.start([this, done = std::move(done)] {
        QMetaObject::invokeMethod(this, [done, outcome = collect()] { done(outcome); });
    });
}

void RecordingWriter::send(const void *bytes, std::size_t size)
{
    for (const auto *next = static_cast<const char *>(bytes); size > 0 && !m_hasEnded;) {
        const ssize_t count = ::send(m_socket.get(), next, size, MSG_NOSIGNAL);
        if (count < 0) {
            m_hasEnded = errno != EINTR;
            continue;
        }
        next += count;
        size -= std::size_t(count);
    }
}

Result<std::string> RecordingWriter::collect()
{
    const std::optional<Child> codec = std::exchange(m_codec, std::nullopt);
    if (!codec)
        return std::string();
    shutdown(m_socket.get(), SHUT_WR);
    // A codec that ends with input unread resets the connection, which comes after its report.
    FrameDecoder decoder(defaultReadLimit);
    std::array<char, 16384> piece{};
    for (ssize_t count = 0; (count = read(m_socket.get(), piece.data(), piece.size())) > 0;)
        static_cast<void>(decoder.feed({piece.data(), std::size_t(count)}, {}));
    codec->wait();

    const std::optional<Frame> report = TRY(decoder.next());
    if (!report) // all but the last moment is in the file, and plays
        return Tr::tr("The video encoder ended unexpectedly.").toStdString();
    if (report->header["body"].isNull())
        return errorFromJson(report->header["error"]);
    return TRY(fromJson<codec::Report>(report->header["body"])).cutShort;
}

} // namespace vitrine::ui
