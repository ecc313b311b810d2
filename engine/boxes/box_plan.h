// Decides what a start request asks for.
#pragma once

#include "core/settings.h"
#include "store/box_table.h"

namespace vitrine {

// The new box, with the settings' defaults where the request is silent.
Result<BoxRow> planBox(const StartRequest &request, const Settings &settings, const std::string &id, Timestamp now);
// The environment that each of its commands starts from.
std::vector<std::string> boxEnvironment(const BoxRow &box, const StringMap &ofImage);

} // namespace vitrine
