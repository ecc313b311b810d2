// Adds a secret, or changes one.
#pragma once

#include "protocol/secret_types.h"

class QString;
class QWidget;

namespace vitrine::ui {

class Session;

// `taken` are the names that a new one may not have. `saved` gets the engine's warning, which is usually empty.
void askForSecret(Session &session, const std::optional<SecretInfo> &existing, std::vector<std::string> taken,
                  QWidget *parent, const std::function<void(const QString &)> &saved);

} // namespace vitrine::ui
