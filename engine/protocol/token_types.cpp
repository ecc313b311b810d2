#include "protocol/token_types.h"

namespace vitrine {

EnumNames enumNames(TokenHolder)
{
    static constexpr std::string_view names[] = {"agent", "person"};
    return names;
}

} // namespace vitrine
