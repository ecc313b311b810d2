// vitrine:// links. Any web page can open one, so a link names a place and nothing more.
#pragma once

#include "ui/window/place.h"

#include <QString>

#include <optional>

namespace vitrine::ui {

constexpr int maxLinkLength = 2000;

// Nothing for a link that this release does not know. A query and a fragment are ignored.
std::optional<Place> placeOfLink(const QString &link);

} // namespace vitrine::ui
