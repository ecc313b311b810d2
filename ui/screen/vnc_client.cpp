#include "ui/screen/vnc_client.h"

#include <QTimer>

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <mutex>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <thread>

#include <rfb/rfbclient.h>

namespace vitrine::ui {
namespace {

constexpr QSize largestScreen(3840, 2160);
constexpr std::size_t maxQueuedInputs = 4096;
constexpr Millis timeToFlush = 100ms;
constexpr int maxDamagedRects = 32;
constexpr int largestCursor = 256;

struct Input
{
    enum Kind { Key, Pointer, Sync };
    Kind kind = Key;
    quint32 keysym = 0;
    bool down = false;
    QPoint position;
    int buttons = 0;
};

// A region of many pieces costs more to keep than their bounding rectangle costs to copy.
void addDamage(QRegion &damage, const QRegion &more)
{
    damage += more;
    if (damage.rectCount() > maxDamagedRects)
        damage = damage.boundingRect();
}

// Makes `to` equal to `from`, given that they differ only within `damage` unless their sizes do. Returns what it wrote.
QRegion copyDamage(const QImage &from, QImage &to, QRegion damage)
{
    if (to.size() != from.size()) {
        to = from.copy();
        return from.rect();
    }
    damage &= from.rect();
    for (const QRect &area : damage) {
        const qsizetype offset = area.left() * qsizetype(sizeof(QRgb));
        for (int y = area.top(); y <= area.bottom(); ++y)
            std::memcpy(to.scanLine(y) + offset, from.constScanLine(y) + offset, area.width() * sizeof(QRgb));
    }
    return damage;
}

QImage cursorPicture(const rfbClient &client, QSize size)
{
    QImage picture(size, QImage::Format_ARGB32_Premultiplied);
    for (int index = 0; index < size.width() * size.height(); ++index) {
        QRgb pixel = 0;
        std::memcpy(&pixel, client.rcSource + index * sizeof pixel, sizeof pixel);
        picture.setPixel(index % size.width(), index / size.width(), client.rcMask[index] ? pixel | 0xff000000 : 0);
    }
    return picture;
}

// RFB leaves a pixel's fourth byte open, and Qt needs it to be 0xff.
void makeOpaque(QImage &image, const QRect &area)
{
    for (int y = area.top(); y <= area.bottom(); ++y) {
        auto *pixels = reinterpret_cast<QRgb *>(image.scanLine(y));
        for (int x = area.left(); x <= area.right(); ++x)
            pixels[x] |= 0xff000000;
    }
}

void discardLog(const char *, ...) {}

void silenceLibrary()
{
    static std::once_flag once;
    std::call_once(once, [] { rfbClientLog = rfbClientErr = discardLog; });
}

} // namespace

class VncClient::Worker
{
public:
    Worker(VncClient &owner, UniqueFd socket, bool compressed)
        : m_owner(owner)
        , m_socket(std::move(socket))
        , m_wake(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK))
        , m_thread([this, compressed] { run(compressed); })
    {}

    ~Worker()
    {
        std::unique_lock lock(m_mutex);
        m_stopping = true;
        ::eventfd_write(m_wake.get(), 1);
        if (!m_inputs.empty())
            m_progress.wait_for(lock, timeToFlush, [this] { return m_finished; });
        lock.unlock();
        ::shutdown(m_socket.get(), SHUT_RDWR); // ends a read or a write that the library is blocked in
        m_thread.join();
    }

    void queue(const Input &input)
    {
        const std::lock_guard lock(m_mutex);
        // A release is never dropped, or its key would stay down.
        if (m_inputs.size() < maxQueuedInputs || (input.kind == Input::Key && !input.down))
            m_inputs.push_back(input);
        ::eventfd_write(m_wake.get(), 1);
    }

    QRegion takeChanges(QImage &frame)
    {
        const std::lock_guard lock(m_mutex);
        return copyDamage(m_published, frame, std::exchange(m_untaken, {}));
    }

    RemoteCursor cursor()
    {
        const std::lock_guard lock(m_mutex);
        m_cursorIsUntaken = false;
        return m_cursor;
    }

    void endIfStalled()
    {
        Reading reading = Reading::Message;
        if (!m_reading.compare_exchange_strong(reading, Reading::Overdue) && reading == Reading::Overdue)
            ::shutdown(m_socket.get(), SHUT_RDWR);
    }

private:
    enum class Reading { Nothing, Message, Overdue };

    static Worker &of(rfbClient *client) { return *static_cast<Worker *>(rfbClientGetClientData(client, nullptr)); }

    void run(bool compressed)
    {
        // The library uses write(), which raises this once the other end has gone.
        sigset_t brokenPipe;
        sigemptyset(&brokenPipe);
        sigaddset(&brokenPipe, SIGPIPE);
        pthread_sigmask(SIG_BLOCK, &brokenPipe, nullptr);

        if (rfbClient *client = handshake(compressed)) {
            while (sendInputs(client) && receive(client)) {
            }
            rfbClientCleanup(client);
        }
        const std::lock_guard lock(m_mutex);
        m_finished = true;
        m_progress.notify_one();
        QMetaObject::invokeMethod(&m_owner, &VncClient::ended, Qt::QueuedConnection);
    }

    rfbClient *handshake(bool compressed)
    {
        silenceLibrary();
        rfbClient *client = rfbGetClient(8, 3, 4);
        if (!client)
            return nullptr;
        rfbClientSetClientData(client, nullptr, this);
        // The socket stays blocking: on any other the library calls select(), which breaks past descriptor 1023.
        client->sock = ::fcntl(m_socket.get(), F_DUPFD_CLOEXEC, 0);
        client->listenSpecified = TRUE; // that is, already connected
        client->canHandleNewFBSize = TRUE;
        client->format.redShift = 16;
        client->format.blueShift = 0;
        client->appData.encodingsString = compressed ? "copyrect zrle raw" : "copyrect raw";
        client->appData.useRemoteCursor = TRUE;
        const uint32_t schemes[] = {rfbNoAuth};
        SetClientAuthSchemes(client, schemes, 1);
        client->GetPassword = [](rfbClient *) -> char * { return nullptr; }; // the default asks on the terminal
        client->MallocFrameBuffer = [](rfbClient *self) -> rfbBool { return of(self).allocate(self) ? TRUE : FALSE; };
        client->GotFrameBufferUpdate = [](rfbClient *self, int x, int y, int width, int height) {
            addDamage(of(self).m_damage, QRect(x, y, width, height));
        };
        client->GotCursorShape = [](rfbClient *self, int x, int y, int width, int height, int) {
            of(self).keepCursor(self, {x, y}, {width, height});
        };
        client->FinishedFrameBufferUpdate = [](rfbClient *self) { of(self).publish(); };
        return rfbInitClient(client, nullptr, nullptr) ? client : nullptr; // it frees the client when it fails
    }

    bool allocate(rfbClient *client)
    {
        const QSize size(client->width, client->height);
        if (size.isEmpty() || size.boundedTo(largestScreen) != size)
            return false;
        if (size != m_canvas.size()) {
            m_canvas = QImage(size, QImage::Format_RGB32);
            m_canvas.fill(Qt::black);
        }
        client->frameBuffer = m_canvas.bits();
        return !m_canvas.isNull();
    }

    void publish()
    {
        const QRegion damage = std::exchange(m_damage, {}) & m_canvas.rect();
        if (damage.isEmpty())
            return;
        for (const QRect &area : damage)
            makeOpaque(m_canvas, area);
        if (damage.contains(QPoint()) && std::exchange(m_isSyncing, false))
            QMetaObject::invokeMethod(&m_owner, &VncClient::synced, Qt::QueuedConnection);
        const std::lock_guard lock(m_mutex);
        if (m_untaken.isEmpty())
            QMetaObject::invokeMethod(&m_owner, &VncClient::changed, Qt::QueuedConnection);
        addDamage(m_untaken, copyDamage(m_canvas, m_published, damage));
    }

    void keepCursor(rfbClient *client, QPoint hotSpot, QSize size)
    {
        if (!size.isEmpty() && qMax(size.width(), size.height()) <= largestCursor) {
            const std::lock_guard lock(m_mutex);
            m_cursor = {cursorPicture(*client, size),
                        {qBound(0, hotSpot.x(), size.width() - 1), qBound(0, hotSpot.y(), size.height() - 1)}};
            if (!std::exchange(m_cursorIsUntaken, true))
                QMetaObject::invokeMethod(&m_owner, &VncClient::cursorChanged, Qt::QueuedConnection);
        }
        std::free(std::exchange(client->rcSource, nullptr));
        std::free(std::exchange(client->rcMask, nullptr));
    }

    bool send(rfbClient *client, const Input &input)
    {
        if (input.kind == Input::Key)
            return SendKeyEvent(client, input.keysym, input.down ? TRUE : FALSE);
        if (input.kind == Input::Pointer)
            return SendPointerEvent(client, input.position.x(), input.position.y(), input.buttons);
        // Input gets no answer, but a request for the first pixel does.
        m_isSyncing = true;
        return SendFramebufferUpdateRequest(client, 0, 0, 1, 1, FALSE);
    }

    bool sendInputs(rfbClient *client)
    {
        std::unique_lock lock(m_mutex);
        const std::vector<Input> inputs = std::exchange(m_inputs, {});
        const bool stopping = m_stopping;
        lock.unlock();
        for (const Input &input : inputs) {
            if (!send(client, input))
                return false;
        }
        return !stopping;
    }

    // Handles one message, or returns early when there is input to send.
    bool receive(rfbClient *client)
    {
        m_reading = Reading::Nothing;
        if (client->buffered == 0) {
            pollfd watched[] = {{client->sock, POLLIN, 0}, {m_wake.get(), POLLIN, 0}};
            if (::poll(watched, 2, -1) < 0)
                return errno == EINTR;
            eventfd_t wakes = 0;
            ::eventfd_read(m_wake.get(), &wakes);
            if (watched[0].revents == 0 || wakes > 0)
                return true;
        }
        m_reading = Reading::Message;
        return HandleRFBServerMessage(client);
    }

    VncClient &m_owner;
    const UniqueFd m_socket;
    const UniqueFd m_wake;
    std::atomic<Reading> m_reading = Reading::Message; // the handshake

    QImage m_canvas; // these three are the thread's own
    QRegion m_damage;
    bool m_isSyncing = false;

    std::mutex m_mutex; // guards the rest
    std::condition_variable m_progress;
    std::vector<Input> m_inputs;
    QImage m_published;
    QRegion m_untaken;
    RemoteCursor m_cursor;
    bool m_cursorIsUntaken = false;
    bool m_stopping = false;
    bool m_finished = false;

    std::thread m_thread;
};

VncClient::VncClient(UniqueFd socket, bool compressed, Millis patience)
    : m_worker(std::make_unique<Worker>(*this, std::move(socket), compressed))
{
    auto *watchdog = new QTimer(this);
    connect(watchdog, &QTimer::timeout, this, [this] { m_worker->endIfStalled(); });
    watchdog->start(patience);
}

VncClient::~VncClient() = default;

void VncClient::sendKey(quint32 keysym, bool down)
{
    m_worker->queue({.kind = Input::Key, .keysym = keysym, .down = down});
}

void VncClient::sendPointer(QPoint position, int buttons)
{
    m_worker->queue({.kind = Input::Pointer, .position = position, .buttons = buttons});
}

void VncClient::sync()
{
    m_worker->queue({.kind = Input::Sync});
}

QRegion VncClient::takeChanges(QImage &frame)
{
    return m_worker->takeChanges(frame);
}

RemoteCursor VncClient::cursor() const
{
    return m_worker->cursor();
}

} // namespace vitrine::ui
