// Writes the entries of a file stream beneath one folder, and nowhere else, whatever the stream says.
#pragma once

#include "protocol/file_messages.h"
#include "tree/placement.h"

namespace vitrine {

// An entry that cannot be written is skipped. Only a broken stream, a limit or a failing disk ends the whole.
class TreeReceiver
{
public:
    // Without a `top`, nothing is there and nothing can be written.
    TreeReceiver(UniqueFd top, TransferLimits limits);
    virtual ~TreeReceiver() = default;

    // Takes any record but Head, Remove and Failure.
    Result<void> take(const Record &record);
    const SkipList &skipped() const { return m_skipped; }

protected:
    // Before anything is opened. It may change the entry; the error's message is the reason to skip it.
    virtual Result<void> admit(Entry &) { return {}; }
    // Likewise, once it is known what is in the entry's place.
    virtual Result<Placement::Manner> mannerFor(Entry &entry, const Found &place) = 0;
    virtual void sawData(std::string_view) {}
    virtual Result<void> placed(const Entry &entry, Outcome outcome, const FileStatus &status) = 0;

    // Valid until the next call, and while `path` is. A missing parent leaves the folder at -1.
    Result<Found> find(const std::string &path);
    void skip(std::string_view path, std::string_view reason) { m_skipped.add(path, reason); }
    Result<void> count(std::int64_t bytes);

private:
    Result<void> begin(Entry entry);
    Result<void> prepare();
    Result<void> append(std::string_view bytes);
    Result<void> finish();
    Result<void> giveUp(const Error &reason);

    UniqueFd m_top;
    TransferLimits m_limits;
    std::int64_t m_bytes = 0;
    std::int64_t m_entries = 0;
    SkipList m_skipped;
    std::string m_skippedFolder;

    std::string m_parentPath;
    UniqueFd m_parent;
    Entry m_entry;
    Found m_place;
    std::int64_t m_awaitedBytes = 0;
    std::optional<Placement> m_placement; // absent while a skipped file's data goes by
};

} // namespace vitrine
