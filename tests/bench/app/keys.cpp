// A key's way to a pixel: through the app to its painted window, or through a bare libvncclient to its memory.
#include "core/unix_socket.h"
#include "protocol/screen_types.h"
#include "scenario.h"
#include "ui/screen/screen_view.h"
#include "ui/session/session.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QEventLoop>
#include <QKeyEvent>
#include <QScreen>
#include <QSocketNotifier>

#include <cstdint>
#include <cstdlib>
#include <unistd.h>

#include <rfb/rfbclient.h>

namespace vitrine::bench {
namespace {

// Within what the X program "echo" paints for each key.
constexpr QPoint spot(100, 100);

class BareViewer
{
public:
    explicit BareViewer(const std::string &socket)
        : m_client(rfbGetClient(8, 3, 4))
    {
        m_client->sock = connectUnix(socket).take().release();
        m_client->listenSpecified = TRUE;
        m_client->appData.encodingsString = "copyrect raw";
        m_client->appData.useRemoteCursor = TRUE;
        if (!rfbInitClient(m_client, nullptr, nullptr))
            qFatal("The bare X server refused a viewer.");
        // With no window manager, the keys go where the pointer is.
        SendPointerEvent(m_client, 400, 400, 0);
        awaitChange(0);
    }
    ~BareViewer()
    {
        std::free(m_client->frameBuffer);
        rfbClientCleanup(m_client);
    }

    void roundTrip()
    {
        const std::uint32_t before = pixel();
        SendKeyEvent(m_client, 'a', TRUE);
        SendKeyEvent(m_client, 'a', FALSE);
        awaitChange(before);
    }

private:
    std::uint32_t pixel() const
    {
        return reinterpret_cast<const std::uint32_t *>(m_client->frameBuffer)[spot.y() * m_client->width + spot.x()];
    }

    void awaitChange(std::uint32_t before)
    {
        do {
            if (!HandleRFBServerMessage(m_client))
                qFatal("The bare X server has gone.");
        } while (pixel() == before);
    }

    rfbClient *m_client;
};

// Read back from the display's own server, so the pixel has been flushed there.
QRgb shownPixel(const ui::ScreenView &view)
{
    const QPoint at = view.mapTo(view.window(), view.fromScreen(spot).toPoint());
    return view.screen()->grabWindow(view.window()->winId(), at.x(), at.y(), 1, 1).toImage().pixel(0, 0);
}

// Returns the new pixel.
QRgb roundTrip(ui::ScreenView &view, QRgb before)
{
    QEventLoop loop;
    QObject::connect(&view, &ui::ScreenView::painted, &loop, &QEventLoop::quit);
    for (const QEvent::Type type : {QEvent::KeyPress, QEvent::KeyRelease}) {
        QKeyEvent key(type, Qt::Key_A, {}, "a");
        QApplication::sendEvent(&view, &key);
    }
    for (;;) {
        loop.exec();
        if (const QRgb after = shownPixel(view); after != before)
            return after;
    }
}

void handBack(const Stage &stage, const std::string &boxId)
{
    stage.session.perform(operations::handBack, {boxId});
    waitUntil("the box is handed back", [&] { return !stage.session.inventory().find(boxId)->takeover; });
}

} // namespace

Json keys(const Stage &stage)
{
    const std::string boxId = stage.arguments.value(0).toStdString();
    BareViewer bare(stage.arguments.value(1).toStdString());
    stage.window.go({ui::Place::Box, boxId});
    stage.session.perform(operations::takeControl, {.id = boxId});
    auto &view = *stage.window.findChild<ui::ScreenView *>();
    waitUntil("the screen has the keyboard", [&] { return stage.window.focusWidget() == &view; });
    waitUntil("the screen is shown", [&] { return shownPixel(view) == qRgb(255, 0, 0); });

    QRgb shown = shownPixel(view);
    QSocketNotifier orders(STDIN_FILENO, QSocketNotifier::Read);
    QEventLoop loop;
    QObject::connect(&orders, &QSocketNotifier::activated, &loop, &QEventLoop::quit);
    char order = 0;
    int trips = 0;
    for (; ::write(STDOUT_FILENO, ".", 1) == 1 && loop.exec() == 0 && ::read(STDIN_FILENO, &order, 1) == 1; ++trips) {
        if (order == 'a')
            shown = roundTrip(view, shown);
        else if (order == 'b')
            bare.roundTrip();
        else
            handBack(stage, boxId);
    }
    return Json::object({{"trips", trips}});
}

} // namespace vitrine::bench
