#include "ui/files/transfer_work.h"

#include "client/sync/transfer.h"
#include "core/files.h"
#include "protocol/folder_types.h"
#include "tree/entries.h"
#include "ui/files/names.h"
#include "ui/text/tr.h"

#include <algorithm>
#include <cerrno>

namespace vitrine::ui {
namespace {

// The engine's own limit holds, which is the person's setting.
constexpr int noLimitMb = 1 << 20;

Result<Transferred> download(Client &client, const std::string &boxId, const TransferItem &item,
                             const TransferProgress &progress)
{
    const std::string name = freeName(harmlessName(lastNameOf(item.path)), [&item](const std::string &candidate) {
        FileStatus status = {};
        return ::lstat(childPath(item.folder, candidate).c_str(), &status) == 0;
    });
    const PullRequest request{
        .id = boxId, .path = item.path, .localPath = childPath(item.folder, name), .maxMb = noLimitMb};
    return Transferred{request.localPath,
                       TRY(pullWithProgress(client, request, TRY(LocalPaths::anywhere()), progress)).skipped};
}

Result<std::string> nameInBox(Client &client, const std::string &boxId, const TransferItem &item)
{
    const std::string name(lastNameOf(item.path));
    if (item.onClash == OnClash::Replace)
        return name;
    const Result<FolderListing> listing = client.call(operations::listFolder, {boxId, item.folder, stemOf(name)});
    if (!listing)
        return listing.error().code == ErrorCode::NotFound ? Result<std::string>(name) : listing.error();
    return freeName(name, [&listing](const std::string &candidate) {
        return std::any_of(listing->entries.begin(), listing->entries.end(),
                           [&candidate](const FolderEntry &entry) { return entry.realName() == candidate; });
    });
}

Error unreadable(const std::string &path, const std::string &reason)
{
    return invalidArgument(
        Tr::tr("“%1” cannot be read: %2.").arg(shownName(path), QString::fromStdString(reason)).toStdString());
}

Result<Transferred> upload(Client &client, const std::string &boxId, const TransferItem &item,
                           const TransferProgress &progress)
{
    const LocalPaths bounds = TRY(LocalPaths::anywhere());
    const std::string source = TRY(bounds.resolve(item.path));
    FileStatus status = {};
    if (::stat(source.c_str(), &status) != 0)
        return unreadable(item.path, reasonOf(errno).message);
    const std::string target = childPath(item.folder, TRY(nameInBox(client, boxId, item)));
    if (S_ISDIR(status.st_mode)) {
        const SyncRequest request{.id = boxId, .localPath = source, .dest = target, .includeIgnored = true};
        return Transferred{target, TRY(syncToBox(client, request, bounds)).skipped};
    }

    const Result<UniqueFd> file = openPlainFile(AT_FDCWD, source.c_str(), status);
    if (!file)
        return unreadable(item.path, file.error().message);
    const PutRequest request{{boxId, target}, (status.st_mode & S_IXUSR) != 0 ? "755" : ""};
    TRY(client.upload(operations::writeFile, toJson(request), [&](const HttpConnection::Write &write) -> Result<void> {
        std::int64_t sent = 0;
        const auto problem = TRY(readPieces(file->get(), status.st_size, [&](std::string_view piece) {
            progress(sent += std::int64_t(piece.size()), status.st_size);
            return write(piece);
        }));
        return problem ? unreadable(item.path, *problem) : Result<void>();
    }));
    return Transferred{target};
}

} // namespace

Result<Transferred> transfer(Client &client, const std::string &boxId, const TransferItem &item,
                             const TransferProgress &progress)
{
    return (item.isUpload ? upload : download)(client, boxId, item, progress);
}

} // namespace vitrine::ui
