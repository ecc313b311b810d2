#include "ui/screen/vnc_client.h"

#include <QTimer>

#include <atomic>
#include <condition_variable>
#include <csignal>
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

struct Input
{
    bool isKey = false;
    quint32 keysym = 0;
    bool down = false;
    QPoint position;
    int buttons = 0;
};

// Makes `to` equal to `from`, given that they differ only within `area` unless their sizes do.
void copyArea(const QImage &from, QImage &to, const QRect &area)
{
    if (to.size() != from.size()) {
        to = from.copy();
        return;
    }
    const qsizetype offset = area.left() * qsizetype(sizeof(QRgb));
    for (int y = area.top(); y <= area.bottom(); ++y)
        std::memcpy(to.scanLine(y) + offset, from.constScanLine(y) + offset, area.width() * sizeof(QRgb));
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
        if (m_inputs.size() < maxQueuedInputs)
            m_inputs.push_back(input);
        ::eventfd_write(m_wake.get(), 1);
    }

    void takeChanges(QImage &frame)
    {
        const std::lock_guard lock(m_mutex);
        const QRect area = std::exchange(m_untaken, {});
        copyArea(m_published, frame, area & m_published.rect());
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
        const uint32_t schemes[] = {rfbNoAuth};
        SetClientAuthSchemes(client, schemes, 1);
        client->GetPassword = [](rfbClient *) -> char * { return nullptr; }; // the default asks on the terminal
        client->MallocFrameBuffer = [](rfbClient *self) -> rfbBool { return of(self).allocate(self) ? TRUE : FALSE; };
        client->GotFrameBufferUpdate = [](rfbClient *self, int x, int y, int width, int height) {
            of(self).m_damage |= QRect(x, y, width, height);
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
        const QRect area = std::exchange(m_damage, {}) & m_canvas.rect();
        if (area.isEmpty())
            return;
        makeOpaque(m_canvas, area);
        const std::lock_guard lock(m_mutex);
        copyArea(m_canvas, m_published, area);
        if (m_untaken.isEmpty())
            QMetaObject::invokeMethod(&m_owner, &VncClient::changed, Qt::QueuedConnection);
        m_untaken |= area;
    }

    bool sendInputs(rfbClient *client)
    {
        std::unique_lock lock(m_mutex);
        const std::vector<Input> inputs = std::exchange(m_inputs, {});
        const bool stopping = m_stopping;
        lock.unlock();
        for (const Input &input : inputs) {
            if (!(input.isKey ? SendKeyEvent(client, input.keysym, input.down ? TRUE : FALSE)
                              : SendPointerEvent(client, input.position.x(), input.position.y(), input.buttons)))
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

    QImage m_canvas; // these two are the thread's own
    QRect m_damage;

    std::mutex m_mutex; // guards the rest
    std::condition_variable m_progress;
    std::vector<Input> m_inputs;
    QImage m_published;
    QRect m_untaken;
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
    m_worker->queue({.isKey = true, .keysym = keysym, .down = down});
}

void VncClient::sendPointer(QPoint position, int buttons)
{
    m_worker->queue({.position = position, .buttons = buttons});
}

void VncClient::takeChanges(QImage &frame)
{
    m_worker->takeChanges(frame);
}

} // namespace vitrine::ui
