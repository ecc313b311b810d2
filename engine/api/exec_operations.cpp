// Running commands.
#include "api/binder.h"
#include "exec/job_stream.h"
#include "exec/procs.h"

namespace vitrine {

void bindExecOperations(Binder &bind, Services &services)
{
    bind.later(
        operations::exec,
        {"Run a command",
         "Runs a shell command in a box and returns its exit code and the last 16 KB of each stream; outputUrl has the "
         "rest. A non-zero exit is a result, not an error. Start servers, browsers and anything else that keeps "
         "running with background: true, then wait for it with sandbox_procs. If a call is cut off, the command goes "
         "on: "
         "fetch its result with sandbox_procs instead of running it again. If a foreground command changes the screen, "
         "the person gets a picture with your note, so wait in the same command for what it leads to.",
         Description::Destroys},
        [&](const Call &call, const ExecRequest &request, const Done<ExecResult> &done) {
            services.commands.run(request, requesterOf(call),
                                  [&services, id = request.id, done](Result<ExecResult> ran) {
                                      if (ran && ran->timedOut) // only one that has ended says that
                                          services.networks.log().explain(id, ran.take(), done);
                                      else
                                          done(std::move(ran));
                                  });
        });

    bind.later(
        operations::procs,
        {"Follow commands",
         "Lists a box's background commands, waits for one to end or to be ready, or stops one with every process that "
         "it "
         "started. Wait with this instead of sleeping, and stop with it instead of pkill. With a foreground command's "
         "execId, wait gives its result. In a long script, `psbx-step NAME -- COMMAND` marks steps that show here.",
         Description::Destroys},
        [&](const Call &call, const ProcsRequest &request, const Done<ProcsResult> &done) {
            const auto explained = [&services, id = request.id, done](Result<ProcsResult> row) {
                if (!row || !row->result)
                    return done(std::move(row));
                services.networks.log().explain(id, *row->result,
                                                [whole = *row, done](Result<ExecResult> result) mutable {
                                                    whole.result = TRY_ASYNC(done, std::move(result));
                                                    done(std::move(whole));
                                                });
            };
            Procs(services.boxes, services.timeline, services.commands)
                .run(request, requesterOf(call).actor, explained);
        });

    bind.now(operations::stream,
             {"Stream a command",
              "A WebSocket with a command's output from an offset, and its input, terminal size, signals and exit.",
              Description::Adds, Description::RecordsOnly}, // the stream itself decides how to keep the box awake
             [&](const Call &call, const StreamRequest &request) -> Result<WebSocket> {
                 return WebSocket{
                     TRY(openJobStream(services.boxes, services.timeline, request, requesterOf(call).actor))};
             });
}

} // namespace vitrine
