#include "ui/session/event_stream.h"

#include "core/log.h"
#include "ui/text/tr.h"

#include <QNetworkAccessManager>
#include <QNetworkReply>

namespace vitrine::ui {
namespace {

template<class T>
void deliver(EventStream *stream, void (EventStream::*signal)(const T &), const ServerEvent &event)
{
    const Result<T> value = fromJsonText<T>(event.data);
    logFailure(value);
    if (value)
        emit(stream->*signal)(*value);
}

} // namespace

EventStream::EventStream(QObject *parent)
    : QObject(parent)
    , m_network(makeNetworkManager(this))
{
    m_network->setTransferTimeout(75'000); // the engine sends something every 30 s, so a longer silence is a dead link
}

void EventStream::open(const EngineClient &client)
{
    close();
    m_decoder = {};
    m_reply = m_network->get(client.request(operations::events, Json::object()));
    connect(m_reply, &QNetworkReply::readyRead, this, &EventStream::onBytes);
    connect(m_reply, &QNetworkReply::finished, this, &EventStream::onFinished);
}

void EventStream::close()
{
    if (QNetworkReply *reply = std::exchange(m_reply, nullptr)) {
        reply->disconnect(this);
        reply->abort();
    }
}

bool EventStream::isAccepted() const
{
    return m_reply->header(QNetworkRequest::ContentTypeHeader).toString().startsWith("text/event-stream");
}

void EventStream::onBytes()
{
    if (!isAccepted())
        return; // the body is an error, which is read whole at the end
    for (const ServerEvent &event : m_decoder.feed(m_reply->readAll().toStdString())) {
        emit received(event);
        if (event.type == events::reset)
            emit reset();
        else if (event.type == events::box)
            deliver(this, &EventStream::boxChanged, event);
        else if (event.type == events::step)
            deliver(this, &EventStream::stepChanged, event);
        else if (event.type == events::review)
            deliver(this, &EventStream::reviewChanged, event);
        else if (event.type == events::image)
            deliver(this, &EventStream::imageChanged, event);
    }
}

void EventStream::onFinished()
{
    Error why{ErrorCode::Unavailable, Tr::tr("The connection to the engine was lost.").toStdString()};
    if (!isAccepted()) {
        if (const Result<Json> answer = answerOf(*m_reply); !answer)
            why = answer.error();
    }
    m_reply = nullptr;
    emit ended(why);
}

} // namespace vitrine::ui
