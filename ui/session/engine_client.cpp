#include "ui/session/engine_client.h"

#include "ui/session/engine_trust.h"
#include "ui/text/tr.h"

#include <QHostAddress>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>

#include <memory>

namespace vitrine::ui {
namespace {

constexpr int callTimeoutMs = 60'000;

class DirectToLoopback : public QNetworkProxyFactory
{
public:
    QList<QNetworkProxy> queryProxy(const QNetworkProxyQuery &query) override { return {proxyFor(query.url())}; }
};

} // namespace

bool isLoopback(const QUrl &url)
{
    return url.host() == "localhost" || QHostAddress(url.host()).isLoopback();
}

QNetworkProxy proxyFor(const QUrl &url)
{
    if (isLoopback(url))
        return {QNetworkProxy::NoProxy};
    return QNetworkProxyFactory::systemProxyForQuery(QNetworkProxyQuery(url)).value(0, QNetworkProxy::NoProxy);
}

QNetworkAccessManager *makeNetworkManager(QObject *parent)
{
    auto *manager = new QNetworkAccessManager(parent);
    manager->setProxyFactory(std::make_unique<DirectToLoopback>().release());
    manager->setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy); // the token goes nowhere else
    manager->setAutoDeleteReplies(true);
    trustEngineCertificates(*manager);
    return manager;
}

Result<Json> answerOf(QNetworkReply &reply)
{
    const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    if (status != 0 && reply.isOpen())
        return decodeAnswer(status, reply.readAll().toStdString());
    if (std::optional<Error> refusal = certificateRefusal(reply))
        return *refusal;
    const QString message =
        Tr::tr("The engine at %1 does not answer: %2.").arg(reply.url().authority(), reply.errorString());
    return Error{ErrorCode::Unavailable, message.toStdString()};
}

EngineClient::EngineClient(QObject *parent)
    : QObject(parent)
    , m_network(makeNetworkManager(this))
{
    m_network->setTransferTimeout(callTimeoutMs);
}

void EngineClient::setEndpoint(Endpoint endpoint)
{
    m_endpoint = std::move(endpoint);
    m_trust = holdTrust(m_endpoint);
}

QUrl EngineClient::link(const std::string &url) const
{
    const std::size_t route = url.rfind("/v1/", url.find('?'));
    if (route == std::string::npos)
        return {};
    return QUrl::fromEncoded(QByteArray::fromStdString(m_endpoint.url + url.substr(route)));
}

QNetworkRequest EngineClient::request(const Route &route, Json arguments) const
{
    return request(encodeCall(route, std::move(arguments)));
}

QNetworkRequest EngineClient::request(const WireRequest &wire) const
{
    QNetworkRequest made(QUrl::fromEncoded(QByteArray::fromStdString(m_endpoint.url + wire.target)));
    made.setRawHeader("Authorization", QByteArray::fromStdString("Bearer " + m_endpoint.token));
    if (!wire.body.empty())
        made.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
    return made;
}

void EngineClient::send(const Route &route, Json arguments, const QObject *context, Done<Json> done)
{
    const WireRequest wire = encodeCall(route, std::move(arguments));
    QNetworkReply *reply = wire.body.empty()
                               ? m_network->get(request(wire))
                               : m_network->sendCustomRequest(request(wire), QByteArray::fromStdString(wire.method),
                                                              QByteArray::fromStdString(wire.body));
    connect(reply, &QNetworkReply::finished, context, [reply, done = std::move(done)] { done(answerOf(*reply)); });
}

} // namespace vitrine::ui
