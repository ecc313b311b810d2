// Keeps a viewer connected to one box's screen for as long as it is wanted.
#pragma once

#include <QImage>
#include <QObject>
#include <QTimer>

#include <memory>
#include <string>

namespace vitrine::ui {

class EngineClient;
class SocketBridge;
class VncClient;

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

    void sendKey(quint32 keysym, bool down);
    void sendPointer(QPoint position, int buttons);

signals:
    void frameChanged();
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
    QTimer m_next; // the next attempt, which also ends one that never brought a frame
    int m_failures = 0;
    bool m_wanted = false;
    bool m_live = false;
};

} // namespace vitrine::ui
