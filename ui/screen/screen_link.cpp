#include "ui/screen/screen_link.h"

#include "protocol/box_types.h"
#include "ui/screen/socket_bridge.h"
#include "ui/screen/vnc_client.h"
#include "ui/session/engine_client.h"

#include <sys/socket.h>

namespace vitrine::ui {

ScreenLink::ScreenLink(const EngineClient &client, std::string boxId)
    : m_client(client)
    , m_boxId(std::move(boxId))
{
    m_next.setSingleShot(true);
    connect(&m_next, &QTimer::timeout, this, &ScreenLink::open);
}

ScreenLink::~ScreenLink() = default;

void ScreenLink::setWanted(bool wanted)
{
    if (std::exchange(m_wanted, wanted) == wanted)
        return;
    m_failures = 0;
    if (wanted)
        open();
    else
        close();
}

void ScreenLink::sendKey(quint32 keysym, bool down)
{
    if (m_live)
        m_vnc->sendKey(keysym, down);
}

void ScreenLink::sendPointer(QPoint position, int buttons)
{
    if (m_live)
        m_vnc->sendPointer(position, buttons);
}

void ScreenLink::sync()
{
    if (m_live)
        m_vnc->sync();
}

void ScreenLink::open()
{
    close();
    int ends[2];
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return retry();
    const QNetworkRequest request = m_client.request(operations::screen, toJson(BoxRequest{m_boxId}));
    m_bridge = std::make_unique<SocketBridge>(request, UniqueFd(ends[0]));
    m_vnc = std::make_unique<VncClient>(UniqueFd(ends[1]), !isLoopback(request.url()));
    connect(m_vnc.get(), &VncClient::changed, this, &ScreenLink::onChanged);
    connect(m_vnc.get(), &VncClient::synced, this, &ScreenLink::synced);
    connect(m_vnc.get(), &VncClient::cursorChanged, this, [this] {
        m_cursor = m_vnc->cursor();
        emit cursorChanged();
    });
    connect(m_vnc.get(), &VncClient::ended, this, &ScreenLink::retry);
    m_next.start(20s);
}

void ScreenLink::close()
{
    m_next.stop();
    m_vnc.reset();
    m_bridge.reset();
    if (std::exchange(m_live, false))
        emit liveChanged();
}

void ScreenLink::retry()
{
    // The ended client is in the middle of its signal, so it is left for the next attempt to destroy.
    m_next.start(qMin<Millis>(3s, 200ms * ++m_failures));
    if (std::exchange(m_live, false))
        emit liveChanged();
}

void ScreenLink::onChanged()
{
    emit frameChanged(m_vnc->takeChanges(m_frame));
    if (std::exchange(m_live, true))
        return;
    m_next.stop();
    m_failures = 0;
    emit liveChanged();
}

} // namespace vitrine::ui
