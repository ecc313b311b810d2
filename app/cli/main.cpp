// vitrine: finds the verb, and runs it.
#include "cli/command_line.h"
#include "cli/output.h"
#include "core/text.h"
#include "core/version.h"

#include <algorithm>

using namespace vitrine;
using namespace vitrine::cli;

namespace {

constexpr int usageFailure = 2;

std::string overview()
{
    std::vector<std::vector<std::string>> rows;
    for (const VerbEntry &verb : listedVerbs())
        rows.push_back({std::string(verb.name), std::string(verb.summary)});
    return concat("Disposable Linux boxes for AI agents, which a person can watch, take over and review.\n\n"
                  "Usage: vitrine VERB [OPTIONS] [ARGUMENTS]\n\n",
                  formatTable(rows, "  "),
                  "\nvitrine VERB --help describes a verb, and vitrine --version names this release.\n"
                  "To see it work, run vitrine demo.\n");
}

int fail(const Error &error, bool asJson, int code)
{
    reportError(error, asJson);
    return code;
}

int runVerb(const VerbEntry &entry, const std::vector<std::string> &arguments)
{
    const std::unique_ptr<Verb> verb = entry.make();
    Syntax syntax;
    verb->describe(syntax);
    const Result<std::optional<std::string>> help = parseArguments(entry, syntax, arguments);
    if (!help)
        return fail(help.error(), verb->printsJson(), std::max(usageFailure, verb->failureCode()));
    if (const std::optional<std::string> &text = *help)
        return print(*text), 0;
    const Result<int> code = verb->run();
    return code ? *code : fail(code.error(), verb->printsJson(), verb->failureCode());
}

} // namespace

int main(int argc, char **argv)
{
    std::vector<std::string> arguments(argv + std::min(argc, 1), argv + argc);
    if (arguments.size() == 2 && arguments[0] == "help")
        arguments = {arguments[1], "--help"};
    const std::string name = arguments.empty() ? "help" : arguments[0];
    if (name == "help" || name == "--help" || name == "-h")
        return print(overview()), 0;
    if (name == "--version")
        return printLine(concat("vitrine ", version())), 0;
    for (const VerbEntry &entry : allVerbs()) {
        if (entry.name == name)
            return runVerb(entry, {arguments.begin() + 1, arguments.end()});
    }
    return fail(invalidArgument(concat("There is no verb ", inQuotes(name), "."), "Run vitrine --help."), false,
                usageFailure);
}
