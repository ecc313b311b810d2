#include "doctor/report.h"

#include <array>

namespace vitrine::doctor {

EnumNames enumNames(Outcome)
{
    static constexpr std::array<std::string_view, 4> names{"ok", "warning", "failed", "skipped"};
    return names;
}

void Check::describe(Fields &f)
{
    f.add("name", name);
    f.add("status", status);
    f.add("message", message);
    f.add("cure", cure).omitEmpty();
}

Check problem(std::string name, Outcome status, const Error &error)
{
    return {std::move(name), status, error.message, error.hint};
}

void Report::describe(Fields &f)
{
    f.add("canRunBoxes", canRunBoxes);
    f.add("checks", checks);
}

} // namespace vitrine::doctor
