#include "ui/session/engine_trust.h"

#include "ui/text/tr.h"

#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QSslCertificate>
#include <QSslConfiguration>
#include <QSslError>
#include <QSslSocket>
#include <QUrl>
#include <QWebSocket>

#include <algorithm>
#include <mutex>
#include <vector>

namespace vitrine::ui {
namespace {

const char *const fingerprintProperty = "refusedFingerprint";
const char *const reasonProperty = "refusalReason";

struct Held
{
    QString place;
    Trust trust;
};

struct Registry
{
    std::mutex mutex;
    std::vector<std::weak_ptr<const Held>> held;
};

Registry &registry()
{
    static Registry only;
    return only;
}

QString placeOf(const QUrl &url)
{
    return url.host() + ' ' + QString::number(url.port(443));
}

std::vector<Trust> trustsFor(const QUrl &engine)
{
    const std::lock_guard lock(registry().mutex);
    std::vector<Trust> trusts;
    for (const std::weak_ptr<const Held> &entry : registry().held) {
        if (const auto held = entry.lock(); held && held->place == placeOf(engine))
            trusts.push_back(held->trust);
    }
    return trusts;
}

bool isTrusted(const QUrl &url, const QList<QSslCertificate> &chain)
{
    return isTrustedByPerson(url, url.host(QUrl::FullyEncoded), chain);
}

// With %1 for the host. Qt's own sentences are written for those who know X.509.
QString refusalOf(const QSslError &error)
{
    switch (error.error()) {
    case QSslError::CertificateExpired:
    case QSslError::CertificateNotYetValid:
        return Tr::tr("The certificate of %1 is out of date.");
    case QSslError::HostNameMismatch:
        return Tr::tr("The certificate of %1 was made for another name.");
    default:
        return Tr::tr("The certificate of %1 is not trusted.");
    }
}

} // namespace

std::shared_ptr<const void> holdTrust(const Endpoint &endpoint)
{
    if (endpoint.trust == Trust())
        return nullptr;
    auto held = std::make_shared<const Held>(Held{placeOf(QUrl(QString::fromStdString(endpoint.url))), endpoint.trust});
    const std::lock_guard lock(registry().mutex);
    std::erase_if(registry().held, [](const std::weak_ptr<const Held> &entry) { return entry.expired(); });
    registry().held.push_back(held);
    return held;
}

bool isTrustedByPerson(const QUrl &engine, const QString &host, const QList<QSslCertificate> &chain)
{
    CertificateChain encoded;
    for (const QSslCertificate &certificate : chain)
        encoded.push_back(certificate.toDer().toStdString());
    return std::ranges::any_of(
        trustsFor(engine), [&](const Trust &trust) { return bool(verifyChain(encoded, host.toStdString(), trust)); });
}

void trustEngineCertificates(QNetworkAccessManager &manager)
{
    QObject::connect(&manager, &QNetworkAccessManager::sslErrors, &manager,
                     [](QNetworkReply *reply, const QList<QSslError> &errors) {
                         const QList<QSslCertificate> chain = reply->sslConfiguration().peerCertificateChain();
                         if (isTrusted(reply->url(), chain))
                             return reply->ignoreSslErrors(errors);
                         if (chain.isEmpty())
                             return;
                         const std::string fingerprint = fingerprintOf(chain.first().toDer().toStdString());
                         reply->setProperty(fingerprintProperty, QString::fromStdString(fingerprint));
                         reply->setProperty(reasonProperty, refusalOf(errors.value(0)).arg(reply->url().host()));
                     });
}

void trustEngineCertificate(QWebSocket &socket)
{
    QObject::connect(&socket, &QWebSocket::sslErrors, &socket, [&socket] {
        // QWebSocket's own configuration gets the chain only after the handshake.
        for (QSslSocket *secure : socket.findChildren<QSslSocket *>()) {
            if (isTrusted(socket.requestUrl(), secure->peerCertificateChain()))
                secure->ignoreSslErrors();
        }
    });
}

std::optional<Error> certificateRefusal(const QNetworkReply &reply)
{
    const QString fingerprint = reply.property(fingerprintProperty).toString();
    if (fingerprint.isEmpty())
        return std::nullopt;
    const QString message = reply.property(reasonProperty).toString();
    return Error{ErrorCode::Forbidden, message.toStdString(), {}, {{"fingerprint", fingerprint.toStdString()}}};
}

std::string refusedFingerprint(const Error &error)
{
    const bool isAboutOne =
        error.code == ErrorCode::Forbidden && !error.details.empty() && error.details.front().first == "fingerprint";
    return isAboutOne ? parseFingerprint(error.details.front().second).valueOr({}) : std::string();
}

} // namespace vitrine::ui
