// Uploading and downloading, as blocking calls for a thread of their own.
#pragma once

#include "core/result.h"
#include "protocol/file_types.h"

#include <functional>
#include <string>

namespace vitrine {
class Client;
}

namespace vitrine::ui {

enum class OnClash { KeepBoth, Replace };

// One file or folder, into a folder on the other side.
struct TransferItem
{
    bool isUpload = false;
    std::string path;
    std::string folder;
    OnClash onClash = OnClash::KeepBoth; // a download never replaces anything
};

struct Transferred
{
    std::string path; // where it is now
    SkipList skipped;
};

using TransferProgress = std::function<void(std::int64_t done, std::int64_t total)>;

Result<Transferred> transfer(Client &client, const std::string &boxId, const TransferItem &item,
                             const TransferProgress &progress);

} // namespace vitrine::ui
