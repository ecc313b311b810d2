// What the engine gives vitrine-boxd before a box's first command: the person's authorities, and its environment.
#pragma once

#include "core/fields.h"

namespace vitrine::boxd {

struct Furnish
{
    static constexpr std::string_view type = "furnish";
    using Reply = Empty;
    std::vector<std::string> certificates; // each in base64 on one line
    StringMap settings;                    // for /work/.sbx/env

    void describe(Fields &f)
    {
        f.add("certificates", certificates);
        f.add("settings", settings);
    }
};

} // namespace vitrine::boxd
