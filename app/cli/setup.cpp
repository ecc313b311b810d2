// vitrine setup: shows the commands that cure what the doctor finds, and runs them when told to.
#include "cli/output.h"
#include "cli/verb.h"
#include "core/process.h"
#include "core/text.h"
#include "doctor/cures.h"
#include "doctor/doctor.h"

#include <set>

namespace vitrine::cli {
namespace {

constexpr std::size_t longestLine = 2000;

void printStep(const doctor::Check &check, std::string_view action)
{
    printLine(oneLine(concat(check.name, ": ", check.message), longestLine));
    printLine(concat("    ", oneLine(action, longestLine)));
}

// With this terminal, where sudo asks for the password. Root needs no sudo, and may have none.
Result<int> runCure(const std::string &command)
{
    const std::string script =
        concat(R"(vitrine() { "$0" "$@"; }; )", geteuid() == 0 ? R"(sudo() { "$@"; }; )" : "", command);
    return TRY(spawn({{"/bin/sh", "-c", script, TRY(ownProgram("vitrine"))}, {{0, 0}, {1, 1}, {2, 2}}})).wait();
}

// Returns whether any of them has a command.
bool printPlan(const doctor::Report &report)
{
    bool canAct = false;
    for (const doctor::Check &check : report.checks) {
        if (check.cure.empty())
            continue;
        const std::string command = doctor::runnableCommand(check.cure);
        printStep(check, command.empty() ? "For you to do: " + check.cure : "Will run: " + command);
        canAct = canAct || !command.empty();
    }
    return canAct;
}

class Setup : public Verb
{
public:
    void describe(Syntax &syntax) override { syntax.flag("-y,--yes", m_yes, "Carry the plan out"); }

    Result<int> run() override
    {
        const DataFolder folder = TRY(DataFolder::fromEnvironment());
        doctor::Report report = doctor::examine(folder);
        if (!m_yes && printPlan(report)) {
            printLine("\nNothing was changed. To carry this out: vitrine setup --yes");
            return 0;
        }
        // One cure can bring to light a fault that could not be tried before.
        while (m_yes && TRY(cureNext(report)))
            report = doctor::examine(folder);
        for (const doctor::Check &check : report.checks) {
            if (m_yes && !check.cure.empty())
                printStep(check, "For you to do: " + check.cure);
        }
        printLine(report.canRunBoxes ? "This machine can run boxes." : "Boxes cannot run until that is cured.");
        return report.canRunBoxes ? 0 : 1;
    }

private:
    // Returns false when every command has been tried.
    Result<bool> cureNext(const doctor::Report &report)
    {
        for (const doctor::Check &check : report.checks) {
            const std::string command = doctor::runnableCommand(check.cure);
            if (command.empty() || !m_tried.insert(command).second)
                continue;
            printStep(check, "Running: " + command);
            if (const int code = TRY(runCure(command)); code != 0) {
                return Error{ErrorCode::Unavailable,
                             concat("The cure for ", check.name, " ended with code ", code, "."),
                             "Mend what it says above, or have an administrator run it. Then run vitrine setup again."};
            }
            return true;
        }
        return false;
    }

    bool m_yes = false;
    std::set<std::string> m_tried;
};

const RegisterVerb<Setup> registered("setup", "Show what this machine still needs, and with --yes, set it up");

} // namespace
} // namespace vitrine::cli
