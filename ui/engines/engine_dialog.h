// Adds or edits a remote engine. Nothing is saved until the engine has answered to the token.
#pragma once

#include "ui/session/engines.h"

class QWidget;

namespace vitrine::ui {

class Session;

// "https://host:port" from what the person typed. Without a scheme it is https, except on this computer.
Result<std::string> engineUrlFrom(const QString &typed);
// An engine without an id is a new one. On success the session switches to it.
void openEngineDialog(Session &session, const RemoteEngine &engine, QWidget *parent);

} // namespace vitrine::ui
