// vitrine-doctor: makes one of the doctor's trials, and writes what it found, or the error, as JSON.
#include "core/fields.h"
#include "core/files.h"
#include "doctor/trials.h"
#include "isolation/id_space.h"

#include <csignal>
#include <sys/stat.h>

using namespace vitrine;
using namespace vitrine::doctor;

namespace {

Result<Json> makeTrial(const std::vector<std::string> &arguments)
{
    const std::string name = arguments.empty() ? "" : arguments[0];
    if (name == "limits")
        return toJson(TRY(tryLimits()));
    if (name == "user-namespaces")
        TRY(tryUserNamespace());
    else if (name == "subordinate-ids")
        TRY(trySubordinateIds());
    else if (name == "sandbox")
        TRY(trySandbox());
    else if (name == "overlay" && arguments.size() == 2)
        TRY(tryOverlay(arguments[1]));
    else if (name == "network")
        TRY(tryNetwork());
    else if (name == "screen")
        TRY(tryScreen());
    else
        return invalidArgument("This is a part of Vitrine.", "Run vitrine doctor.");
    return Json::object();
}

} // namespace

int main(int argc, char **argv)
{
    const std::vector<std::string> arguments(argv + std::min(argc, 1), argv + argc);
    if (arguments.size() == 1 && arguments[0] == insideArgument) {
        const Result<void> worked = workInsideSandbox();
        if (!worked)
            (void)writeAll(STDERR_FILENO, worked.error().message);
        return worked ? 0 : 1;
    }
    std::signal(SIGPIPE, SIG_IGN);
    umask(022);
    const Result<Json> found = makeTrial(arguments);
    (void)writeAll(STDOUT_FILENO, (found ? *found : errorToJson(found.error())).dump() + '\n');
    return found ? 0 : 1;
}
