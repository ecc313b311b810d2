// A setting's value as the text of a field, and back.
#pragma once

#include "core/json.h"

#include <QLocale>

namespace vitrine::ui {

QString settingText(const Json &value, const QLocale &locale = {});
// By the type and the range that Settings declares for `name`. Blank text gives null, which stands for the default.
Result<Json> settingValue(const std::string &name, const QString &text, const QLocale &locale = {});

} // namespace vitrine::ui
