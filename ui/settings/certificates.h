// Certificates of authorities, from a file that the person picks.
#pragma once

#include "core/result.h"

#include <QString>

namespace vitrine::ui {

// Each as PEM text. The file may be DER, or PEM with any number of them; whatever else it holds, such as a private
// key, is left behind.
Result<std::vector<std::string>> certificatesIn(const QString &path);

} // namespace vitrine::ui
