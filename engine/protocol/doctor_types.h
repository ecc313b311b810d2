// What the doctor found on a machine.
#pragma once

#include "core/fields.h"

namespace vitrine {

enum class CheckOutcome {
    Ok,
    Warning, // boxes run, but something about them will not work
    Failed,  // boxes cannot run
    Skipped, // it rests on a check that failed
};
EnumNames enumNames(CheckOutcome);

struct DoctorCheck
{
    std::string name; // stable, for programs and for translation
    CheckOutcome status = CheckOutcome::Ok;
    std::string message;
    std::string cure; // what to do, ending in a command wherever there is one
    void describe(Fields &f);
};

struct DoctorReport
{
    bool canRunBoxes = false;
    std::vector<DoctorCheck> checks;
    void describe(Fields &f);
};

} // namespace vitrine
