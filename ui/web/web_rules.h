// What a box's page may do in the web view, and the words for what it may not.
#pragma once

#include "ui/web/web_view.h"

namespace vitrine::ui {

// An http or https address, which is all that an engine should give as a service's.
bool isWebAddress(const QUrl &url);
int portOf(const QUrl &url);
// `home` is the address that the review names. Only its origin is permitted.
bool isPermitted(const QUrl &home, WebAttempt attempt, const QUrl &url);
// Where to connect for `home`. A name below localhost means the engine's machine. Empty if that cannot be reached
// safely.
QUrl placeToDial(const QUrl &home, const QUrl &engine);

// What the address field shows: the path and what follows it. The host is long, and is the service's key.
QString shownAddress(const QUrl &url);
// The reverse. A whole address stays as it is, to be judged like any other.
QUrl typedAddress(const QUrl &home, const QString &typed);
// A line for the list of what was blocked.
QString blockedText(WebAttempt attempt, const QUrl &url);

} // namespace vitrine::ui
