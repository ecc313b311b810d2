// One RFB session over a connected socket. libvncclient blocks, so it lives on a thread that this object owns.
#pragma once

#include "core/clock.h"
#include "core/unique_fd.h"

#include <QImage>
#include <QObject>

#include <memory>

namespace vitrine::ui {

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
    // Brings `frame` up to date with all that has arrived since the last call.
    void takeChanges(QImage &frame);

signals:
    // Comes again only after takeChanges(), so a busy UI thread sees merged changes instead of a queue.
    void changed();
    // The stream was cut, refused, stalled or malformed.
    void ended();

private:
    class Worker;
    std::unique_ptr<Worker> m_worker;
};

} // namespace vitrine::ui
