#include "ui/web/web_rules.h"

#include "ui/session/engine_client.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"

namespace vitrine::ui {
namespace {

bool isSecure(const QUrl &url)
{
    return url.scheme() == "https" || url.scheme() == "wss";
}

bool isAt(const QUrl &home, const QUrl &url)
{
    return isSecure(url) == isSecure(home) && url.host() == home.host() && portOf(url) == portOf(home);
}

} // namespace

bool isWebAddress(const QUrl &url)
{
    return url.isValid() && !url.host().isEmpty() && (url.scheme() == "http" || url.scheme() == "https");
}

int portOf(const QUrl &url)
{
    return url.port(isSecure(url) ? 443 : 80);
}

bool isPermitted(const QUrl &home, WebAttempt attempt, const QUrl &url)
{
    if (attempt == WebAttempt::Page || attempt == WebAttempt::PopUp)
        return isWebAddress(url) && isAt(home, url);
    if (attempt != WebAttempt::Part)
        return false;
    // These are made of what the page has already.
    if (url.scheme() == "data" || url.scheme() == "blob" || url.scheme() == "about")
        return true;
    return (isWebAddress(url) || url.scheme() == "ws" || url.scheme() == "wss") && isAt(home, url);
}

QUrl placeToDial(const QUrl &home, const QUrl &engine)
{
    if (!isWebAddress(home))
        return {};
    if (!home.host().endsWith(".localhost"))
        return home;
    if (engine.scheme() == home.scheme())
        return engine;
    // Its key would cross the network in the clear.
    return isLoopback(engine) ? engine : QUrl();
}

QString shownAddress(const QUrl &url)
{
    if (!isWebAddress(url))
        return {};
    const QString rest = url.toString(QUrl::RemoveScheme | QUrl::RemoveAuthority | QUrl::EncodeUnicode);
    return rest.startsWith('/') ? rest : '/' + rest;
}

QUrl typedAddress(const QUrl &home, const QString &typed)
{
    const QString text = typed.trimmed();
    if (text.contains("://") && !QUrl(text).isRelative())
        return {text};
    const QString origin = home.toString(QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment);
    return {origin + (text.startsWith('/') ? text : '/' + text)};
}

QString blockedText(WebAttempt attempt, const QUrl &url)
{
    const QUrl::FormattingOptions inAscii = QUrl::FullyEncoded; // so that no name looks like another
    const QString where =
        plainLine((url.host().isEmpty() ? url.toString(inAscii)
                                        : url.adjusted(QUrl::RemoveUserInfo).authority(QUrl::FullyEncoded))
                      .toStdString(),
                  80);
    switch (attempt) {
    case WebAttempt::Page:
        return Tr::tr("A page at %1").arg(where);
    case WebAttempt::Part:
        return Tr::tr("A request to %1").arg(where);
    case WebAttempt::PopUp:
        return isWebAddress(url) ? Tr::tr("A pop-up of %1").arg(where) : Tr::tr("A pop-up");
    case WebAttempt::Download:
        return Tr::tr("A download");
    case WebAttempt::PeerConnection:
        return Tr::tr("A WebRTC connection");
    case WebAttempt::Device:
        break;
    }
    return Tr::tr("Use of your camera, microphone, location or notifications");
}

} // namespace vitrine::ui
