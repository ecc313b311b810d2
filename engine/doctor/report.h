// What `vitrine doctor` found.
#pragma once

#include "core/fields.h"

namespace vitrine::doctor {

enum class Outcome {
    Ok,
    Warning, // boxes run, but something about them will not work
    Failed,  // boxes cannot run
    Skipped, // it rests on a check that failed
};
EnumNames enumNames(Outcome);

struct Check
{
    std::string name; // stable, for programs and for translation
    Outcome status = Outcome::Ok;
    std::string message;
    std::string cure; // what to do, ending in a command wherever there is one
    void describe(Fields &f);
};

// The error's hint becomes the cure.
Check problem(std::string name, Outcome status, const Error &error);

struct Report
{
    bool canRunBoxes = false;
    std::vector<Check> checks;
    void describe(Fields &f);
};

} // namespace vitrine::doctor
