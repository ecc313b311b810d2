#include "protocol/screen_types.h"

namespace vitrine {

EnumNames enumNames(ShotTarget)
{
    static constexpr std::string_view names[] = {"screen"};
    return names;
}

void ShotRequest::describe(Fields &f)
{
    addBoxId(f, id);
    f.add("target", target);
    f.add("note", note, "For the person: what you are looking at.").maxBytes(maxTextBytes).omitEmpty();
}

void ShotResult::describe(Fields &f)
{
    f.add("url", url);
    f.add("width", width);
    f.add("height", height);
    CarriesNotes::describe(f);
}

} // namespace vitrine
