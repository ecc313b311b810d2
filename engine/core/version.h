// The release that this program belongs to.
#pragma once

#include <string_view>

namespace vitrine {

std::string_view version();

} // namespace vitrine
