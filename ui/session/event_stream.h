// Follows an engine's server-sent events, and passes them on as typed signals.
#pragma once

#include "protocol/box_types.h"
#include "protocol/event_types.h"
#include "protocol/image_types.h"
#include "protocol/review_types.h"
#include "ui/session/engine_client.h"

namespace vitrine::ui {

class EventStream : public QObject
{
    Q_OBJECT

public:
    explicit EventStream(QObject *parent = nullptr);

    // Replaces the stream that is open, if any. The new one begins with reset().
    void open(const EngineClient &client);
    void close();

signals:
    // Whatever was loaded before may be out of date.
    void reset();
    void boxChanged(const vitrine::BoxSummary &box);
    void stepChanged(const vitrine::StepEvent &event);
    void reviewChanged(const vitrine::ReviewCard &card);
    void imageChanged(const vitrine::ImageInfo &image);
    // Every event, also of the types that have no signal of their own.
    void received(const vitrine::ServerEvent &event);
    // The stream could not be opened, or was cut.
    void ended(const vitrine::Error &why);

private:
    void onBytes();
    void onFinished();
    bool isAccepted() const;

    QNetworkAccessManager *m_network;
    QNetworkReply *m_reply = nullptr;
    EventStreamDecoder m_decoder;
};

} // namespace vitrine::ui
