#include "cli/mcp/file_tools.h"

#include "client/sync/transfer.h"

namespace vitrine::cli {
namespace {

constexpr std::size_t maxImages = 20;

// These tools reach the engine over REST, where the pictures of the person's notes are only links.
std::vector<InlineImage> imagesOf(const CarriesNotes &result, Client &client)
{
    std::vector<InlineImage> images;
    for (const HumanNote &note : result.fromHuman) {
        for (const HumanAttachment &attachment : note.attachments) {
            for (const AttachmentImage &image : attachment.images) {
                std::string bytes;
                const auto append = [&bytes](std::string_view piece) { return bytes += piece, Result<void>(); };
                if (images.size() < maxImages && client.download(image.url, append))
                    images.push_back({bytes.starts_with("\x89PNG") ? "image/png" : "image/jpeg", bytes});
            }
        }
    }
    return images;
}

template<class Request, class Returns>
McpTool localTool(std::string_view name, const Description &description, LinkPool &pool, const LocalPaths &bounds,
                  Result<Returns> (*carryOut)(Client &, const Request &, const LocalPaths &))
{
    const auto run = [&pool, &bounds, carryOut](const Call &call, const Json &arguments, const Done<Reply> &done) {
        const Request request = TRY_ASYNC(done, fromJson<Request>(arguments, Reading::McpArguments));
        const auto images = std::make_shared<std::vector<InlineImage>>();
        const auto work = [request, &bounds, carryOut, images](EngineLink &link) -> Result<Json> {
            Client &client = *TRY(link.client());
            const Returns result = TRY(carryOut(client, request, bounds));
            *images = imagesOf(result, client);
            return toJson(result);
        };
        pool.run(call.cancellation, work, [done, images](Result<Json> result) {
            done(Reply{TRY_ASYNC(done, std::move(result)), std::move(*images)});
        });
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
