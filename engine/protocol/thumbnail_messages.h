// How the engine follows a screen in small pictures.
#pragma once

#include "core/fields.h"
#include "protocol/frames.h"

namespace vitrine::screend {

// The payload is a PNG, or nothing while the screen has no window.
struct SmallPicture
{
    Attachments attached;
    static void describe(Fields &) {}
};

// The first on a connection is answered at once, and each later one when the screen differs from the answer before.
struct NextThumbnail
{
    static constexpr std::string_view type = "nextThumbnail";
    using Reply = SmallPicture;
    int side = 0;
    void describe(Fields &f) { f.add("side", side).range(1, 960); }
};

} // namespace vitrine::screend
