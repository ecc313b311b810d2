// vitrine doctor: whether this machine can run boxes, and the cure for what it lacks.
#include "doctor/doctor.h"

#include "cli/output.h"
#include "cli/verb.h"
#include "core/text.h"

#include <algorithm>

namespace vitrine::cli {
namespace {

std::string padded(std::string_view word, std::size_t width)
{
    return concat(word, std::string(width - std::min(width, word.size()), ' '), "  ");
}

// Not a table, whose cells are cut short: a cure has to arrive whole.
void printChecks(const std::vector<doctor::Check> &checks)
{
    constexpr std::size_t longestLine = 2000;
    std::size_t nameWidth = 0;
    for (const doctor::Check &check : checks)
        nameWidth = std::max(nameWidth, check.name.size());
    for (const doctor::Check &check : checks) {
        printLine(concat(padded(nameOf(check.status), nameOf(doctor::Outcome::Warning).size()),
                         padded(check.name, nameWidth), oneLine(concat(check.message, ' ', check.cure), longestLine)));
    }
}

class Doctor : public Verb
{
public:
    void describe(Syntax &syntax) override { offerJson(syntax); }

    Result<int> run() override
    {
        const doctor::Report report = doctor::examine(TRY(DataFolder::fromEnvironment()));
        if (printsJson()) {
            printJson(toJson(report));
        } else {
            printChecks(report.checks);
            printLine(report.canRunBoxes ? "\nThis machine can run boxes."
                                         : "\nBoxes cannot run until what failed is cured.");
        }
        return report.canRunBoxes ? 0 : 1;
    }
};

const RegisterVerb<Doctor> registered("doctor",
                                      "Check that this machine can run boxes, and say how to cure what is wrong");

} // namespace
} // namespace vitrine::cli
