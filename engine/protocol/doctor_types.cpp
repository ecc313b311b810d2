#include "protocol/doctor_types.h"

#include <array>

namespace vitrine {

EnumNames enumNames(CheckOutcome)
{
    static constexpr std::array<std::string_view, 4> names{"ok", "warning", "failed", "skipped"};
    return names;
}

void DoctorCheck::describe(Fields &f)
{
    f.add("name", name);
    f.add("status", status);
    f.add("message", message);
    f.add("cure", cure).omitEmpty();
}

void DoctorReport::describe(Fields &f)
{
    f.add("canRunBoxes", canRunBoxes);
    f.add("checks", checks);
}

} // namespace vitrine
