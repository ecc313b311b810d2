// Screenshots in the API.
#pragma once

#include "protocol/step_types.h"

namespace vitrine {

enum class ShotTarget { Screen };
EnumNames enumNames(ShotTarget);

struct ShotRequest
{
    std::string id;
    ShotTarget target = ShotTarget::Screen;
    std::string note;
    void describe(Fields &f);
};

struct ShotResult : CarriesNotes
{
    std::string url;
    int width = 0;
    int height = 0;
    void describe(Fields &f);
};

} // namespace vitrine
