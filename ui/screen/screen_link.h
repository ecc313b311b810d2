// Keeps a viewer connected to one box's screen for as long as it is wanted.
#pragma once

#include "ui/screen/vnc_client.h"

#include <QImage>
#include <QObject>
#include <QTimer>

#include <memory>
#include <string>

namespace vitrine::ui {

class EngineClient;
class SocketBridge;

class ScreenLink : public QObject
{
    Q_OBJECT

public:
    ScreenLink(const EngineClient &client, std::string boxId);
    ~ScreenLink() override;

    // Connecting starts the box's screen if it is off.
    void setWanted(bool wanted);
    bool isWanted() const { return m_wanted; }
    bool isLive() const { return m_live; }
    // The last that was seen, also after the connection has gone.
    const QImage &frame() const { return m_frame; }
    const RemoteCursor &cursor() const { return m_cursor; }

    void sendKey(quint32 keysym, bool down);
    void sendPointer(QPoint position, int buttons);
    // synced() follows once the screen has taken in the input that was sent before this.
    void sync();

signals:
    void frameChanged(const QRegion &damage);
    void cursorChanged();
    void synced();
    void liveChanged();

private:
    void open();
    void close();
    void retry();
    void onChanged();

    const EngineClient &m_client;
    std::string m_boxId;
    std::unique_ptr<SocketBridge> m_bridge;
    std::unique_ptr<VncClient> m_vnc;
    QImage m_frame;
    RemoteCursor m_cursor;
    QTimer m_next; // the next attempt, which also ends one that never brought a frame
    int m_failures = 0;
    bool m_wanted = false;
    bool m_live = false;
};

} // namespace vitrine::ui
