// Lets the app's connections accept a certificate that the machine's authorities do not vouch for, but the person does.
#pragma once

#include "client/endpoint.h"

#include <QList>

#include <memory>

class QNetworkAccessManager;
class QNetworkReply;
class QSslCertificate;
class QString;
class QUrl;
class QWebSocket;

namespace vitrine::ui {

// The endpoint's pinned certificate, or its authority, counts for its host and port while the result lives.
std::shared_ptr<const void> holdTrust(const Endpoint &endpoint);

// Any thread may call these. `host` is the engine's own, or that of one of its previews.
bool isTrustedByPerson(const QUrl &engine, const QString &host, const QList<QSslCertificate> &chain);
void trustEngineCertificates(QNetworkAccessManager &manager);
void trustEngineCertificate(QWebSocket &socket);

// Forbidden, if the reply failed over its certificate.
std::optional<Error> certificateRefusal(const QNetworkReply &reply);
// Of the certificate that such an error is about; empty for any other error.
std::string refusedFingerprint(const Error &error);

} // namespace vitrine::ui
