#include "server/folder_claim.h"

#include "core/files.h"
#include "core/json.h"
#include "core/text.h"

#include <cerrno>
#include <cstdio>
#include <sys/file.h>

namespace vitrine {
namespace {

// Clients look for an engine by taking the lock, shared, for a moment. Only an engine takes it exclusively.
Result<bool> lockPastProbes(int lock, const std::string &path)
{
    for (int attempt = 0; attempt < 5000; ++attempt) {
        if (flock(lock, LOCK_EX | LOCK_NB) == 0)
            return true;
        if (errno != EWOULDBLOCK)
            return systemError(concat("lock ", path));
        if (flock(lock, LOCK_SH | LOCK_NB) != 0)
            return false;
        flock(lock, LOCK_UN);
        usleep(1000);
    }
    return false;
}

Error alreadyOwned(const DataFolder &folder)
{
    const Json owner = Json::parse(readFile(folder.endpointFile()).valueOr({})).valueOr({});
    const std::string where =
        owner.isObject() ? concat(" (process ", owner["pid"].toInteger(), ", at ", owner["url"].toString(), ")") : "";
    return {ErrorCode::Conflict, concat("Another engine", where, " already owns ", folder.path(), "."),
            "Use that engine, stop it, or point VITRINE_HOME at another folder."};
}

} // namespace

FolderClaim::FolderClaim(std::string endpointFile, UniqueFd lock)
    : m_endpointFile(std::move(endpointFile))
    , m_lock(std::move(lock))
{}

Result<FolderClaim> FolderClaim::take(const DataFolder &folder)
{
    TRY(folder.create());
    UniqueFd lock = TRY(openFile(folder.engineLock(), O_RDWR | O_CREAT));
    if (!TRY(lockPastProbes(lock.get(), folder.engineLock())))
        return alreadyOwned(folder);
    unlink(folder.endpointFile().c_str());
    return FolderClaim(folder.endpointFile(), std::move(lock));
}

Result<void> FolderClaim::announce(const std::string &url, const std::string &fingerprint)
{
    const std::string draft = m_endpointFile + ".new";
    UniqueFd endpoint = TRY(openFile(draft, O_RDWR | O_CREAT | O_TRUNC));
    TRY(checked(flock(endpoint.get(), LOCK_EX | LOCK_NB), concat("lock ", draft)));
    Json content = Json::object({{"url", url}, {"pid", getpid()}});
    if (!fingerprint.empty())
        content.set("fingerprint", fingerprint);
    TRY(writeExisting(draft, content.dump() + '\n'));
    TRY(checked(rename(draft.c_str(), m_endpointFile.c_str()), concat("write ", m_endpointFile)));
    m_endpoint = std::move(endpoint);
    return {};
}

void FolderClaim::withdraw()
{
    unlink(m_endpointFile.c_str());
    m_endpoint.reset();
}

} // namespace vitrine
