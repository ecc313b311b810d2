// Reads a file that the person has picked to fill a setting from.
#pragma once

#include "core/result.h"

#include <QString>

namespace vitrine::ui {

// Refuses all but a plain file of up to 1 MiB, so reading it does not hold up the window.
Result<std::string> readSmallFile(const QString &path);

} // namespace vitrine::ui
