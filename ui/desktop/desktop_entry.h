// The app's entry in the user's applications menu, which also makes it the handler of vitrine:// links.
#pragma once

#include "core/result.h"

namespace vitrine::ui {

// Of the entry and of its icon.
constexpr const char *desktopEntryName = "vitrine-desktop";

bool hasDesktopEntry();
// For this program and this data folder.
Result<void> addDesktopEntry();
Result<void> removeDesktopEntry();

} // namespace vitrine::ui
