// Puts one entry in its folder, and touches nothing if what is there is already the same.
#pragma once

#include "tree/draft.h"
#include "tree/entries.h"

namespace vitrine {

enum class Outcome { Same, Created, Replaced };

// The messages of its errors are only the reason.
class Placement
{
public:
    struct Manner
    {
        bool onlyCompares = false;       // the outcome is what it would have been
        bool replacesOtherKinds = false; // a folder may take a file's place, and the reverse if it is empty
        bool updatesFolderModes = false;
    };

    // `place` has the status of what is there, with a mode of 0 for nothing. Both have to outlive this object.
    Placement(const Found &place, const Entry &entry, Manner manner);

    // A file's content, in order.
    Result<void> append(std::string_view bytes);
    Result<Outcome> finish();
    // Of what is there after finish().
    const FileStatus &status() const { return m_status; }

private:
    bool exists() const { return m_place.status.st_mode != 0; }
    bool continuesAlike(std::string_view bytes) const;
    Result<void> startDraft();
    Result<void> makeRoom() const;
    Result<void> placeFile();
    Result<void> placeLink();
    Result<void> placeFolder();

    const Found &m_place;
    const Entry &m_entry;
    Manner m_manner;
    FileStatus m_status;
    UniqueFd m_twin; // the file that is there, for as long as the content is the same
    std::int64_t m_alikeBytes = 0;
    std::optional<Draft> m_draft;
};

} // namespace vitrine
