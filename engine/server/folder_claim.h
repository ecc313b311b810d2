// One engine's hold on a data folder, and its notice of where it listens.
#pragma once

#include "core/data_folder.h"
#include "core/unique_fd.h"

namespace vitrine {

class FolderClaim
{
public:
    // Creates the folder. Fails with Conflict if another engine owns it.
    static Result<FolderClaim> take(const DataFolder &folder);

    // Writes endpoint.json, and keeps it locked: that is how a client tells it from one that a killed engine left.
    // With TLS, clients on this machine know the engine by its certificate's `fingerprint`.
    Result<void> announce(const std::string &url, const std::string &fingerprint);
    void withdraw();

private:
    FolderClaim(std::string endpointFile, UniqueFd lock);

    std::string m_endpointFile;
    UniqueFd m_lock;
    UniqueFd m_endpoint;
};

} // namespace vitrine
