// Adds an environment, or changes one.
#pragma once

#include "protocol/network_types.h"

class QWidget;

namespace vitrine::ui {

class Session;

// `taken` are the names that a new one may not have.
void askForEnvironment(Session &session, const std::optional<EnvironmentInfo> &existing, std::vector<std::string> taken,
                       QWidget *parent, const std::function<void()> &saved);

} // namespace vitrine::ui
