// Running commands.
#include "api/binder.h"

namespace vitrine {

void bindExecOperations(Binder &bind, Services &services)
{
    bind.later(
        operations::exec,
        {"Run a command",
         "Runs a shell command in a box and returns its exit code and the last 16 KB of each stream; outputUrl has the "
         "rest. A non-zero exit is a result, not an error. Start servers, browsers and anything else that keeps "
         "running with background: true, and read their logPath with another command. If a foreground command "
         "changes the screen, the person gets a screenshot with your note, so wait in the same command for what "
         "it leads to.",
         Description::Destroys},
        [&](const Call &call, const ExecRequest &request, const Done<ExecResult> &done) {
            services.commands.run(request, requesterOf(call), done);
        });
}

} // namespace vitrine
