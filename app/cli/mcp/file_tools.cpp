#include "cli/mcp/file_tools.h"

#include "client/sync/transfer.h"

namespace vitrine::cli {
namespace {

template<class Request, class Returns>
McpTool localTool(std::string_view name, const Description &description, LinkPool &pool, const LocalPaths &bounds,
                  Result<Returns> (*carryOut)(Client &, const Request &, const LocalPaths &))
{
    const auto run = [&pool, &bounds, carryOut](const Call &call, const Json &arguments, const Done<Reply> &done) {
        const Request request = TRY_ASYNC(done, fromJson<Request>(arguments, Reading::McpArguments));
        const auto work = [request, &bounds, carryOut](EngineLink &link) -> Result<Json> {
            return toJson(TRY(carryOut(*TRY(link.client()), request, bounds)));
        };
        pool.run(call.cancellation, work,
                 [done](Result<Json> result) { done(Reply{TRY_ASYNC(done, std::move(result))}); });
    };
    return toolFor({{name}, description, Operation::Returns::Json, schemaOf<Request>, schemaOf<Returns>, run});
}

} // namespace

std::vector<McpTool> fileTools(LinkPool &pool, const LocalPaths &bounds)
{
    return {
        localTool("sandbox_sync",
                  {"Sync a folder into a box",
                   "Copies a local folder into a box, without .git and what git ignores. Only what differs is sent, "
                   "so edit locally and sync again; that overwrites the box's edits of the same files. Lists show "
                   "the first paths, beside a total.",
                   Description::Destroys},
                  pool, bounds, syncToBox),
        localTool("sandbox_pull",
                  {"Pull files out of a box",
                   "Copies a file or folder from a box to this machine, replacing local files that differ. It "
                   "deletes nothing and leaves out .git. Pull your work before you stop a box.",
                   Description::Destroys},
                  pool, bounds, pullFromBox)};
}

} // namespace vitrine::cli
