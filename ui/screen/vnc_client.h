// One RFB session over a connected socket. libvncclient blocks, so it lives on a thread that this object owns.
#pragma once

#include "core/clock.h"
#include "core/unique_fd.h"

#include <QImage>
#include <QObject>
#include <QRegion>

#include <memory>

namespace vitrine::ui {

struct RemoteCursor
{
    QImage picture;
    QPoint hotSpot;
};

class VncClient : public QObject
{
    Q_OBJECT

public:
    // `compressed` trades processor time for bandwidth, which pays only across a network.
    // A message that is still unfinished after `patience`, or at most twice that, ends the session.
    VncClient(UniqueFd socket, bool compressed, Millis patience = 15s);
    // Sends the input that is still queued, and returns promptly whatever the server does.
    ~VncClient() override;

    void sendKey(quint32 keysym, bool down);
    void sendPointer(QPoint position, int buttons);
    // synced() follows once the server has taken in the input that was sent before this.
    void sync();
    // Brings `frame` up to date with all that has arrived since the last call, and says where it has changed.
    QRegion takeChanges(QImage &frame);
    // The shape of this viewer's own pointer. When anything else moves the pointer, it is drawn into the frame.
    RemoteCursor cursor() const;

signals:
    // Comes again only after takeChanges(), so a busy UI thread sees merged changes instead of a queue.
    void changed();
    void cursorChanged();
    void synced();
    // The stream was cut, refused, stalled or malformed.
    void ended();

private:
    class Worker;
    std::unique_ptr<Worker> m_worker;
};

} // namespace vitrine::ui
