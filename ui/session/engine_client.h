// Typed, asynchronous calls to an engine's REST API.
#pragma once

#include "client/endpoint.h"
#include "client/wire.h"

#include <QObject>

#include <memory>

class QNetworkAccessManager;
class QNetworkProxy;
class QNetworkReply;
class QNetworkRequest;
class QUrl;

namespace vitrine::ui {

class EngineClient : public QObject
{
public:
    explicit EngineClient(QObject *parent = nullptr);

    const Endpoint &endpoint() const { return m_endpoint; }
    void setEndpoint(Endpoint endpoint);
    // One of the engine's links, at the address that this client uses. The engine may know itself by another.
    QUrl link(const std::string &url) const;

    // `done` is called later, unless `context` is destroyed first. The engine gets the call either way.
    template<class Arguments, class Returns>
    void call(const Signature<Arguments, Returns> &operation, const std::type_identity_t<Arguments> &arguments,
              const QObject *context, std::type_identity_t<Done<Returns>> done)
    {
        send(operation, toJson(arguments), context, [done = std::move(done)](const Result<Json> &answer) {
            done(fromJson<Returns>(TRY_ASYNC(done, answer)));
        });
    }

    // For streams and WebSockets, which their owners open themselves.
    QNetworkRequest request(const Route &route, Json arguments) const;

private:
    QNetworkRequest request(const WireRequest &wire) const;
    void send(const Route &route, Json arguments, const QObject *context, Done<Json> done);

    QNetworkAccessManager *m_network;
    Endpoint m_endpoint;
    std::shared_ptr<const void> m_trust;
};

// Each has six connections to a host, so whatever holds one for long has a manager of its own.
QNetworkAccessManager *makeNetworkManager(QObject *parent);
bool isLoopback(const QUrl &url);
QNetworkProxy proxyFor(const QUrl &url);
// The JSON of a finished reply, the engine's error, or why there was no answer.
Result<Json> answerOf(QNetworkReply &reply);

} // namespace vitrine::ui
