#include "store/note_table.h"

#include "store/database.h"

namespace vitrine {
namespace {

UnreadNote readNote(Row &row)
{
    return {fromJsonText<HumanNote>(row.text()).valueOr({}), row.text()};
}

} // namespace

Result<void> insertUnreadNote(Database &database, const std::string &boxId, const UnreadNote &unread)
{
    const HumanNote &note = unread.note;
    return database.execute(
        "INSERT INTO unread_notes (box_id, note, step_id, answers) VALUES (?, ?, ?, ?)",
        {boxId, toJson(note).dump(), unread.stepId, note.reviewId.empty() ? note.takeoverId : note.reviewId});
}

Result<std::vector<UnreadNote>> unreadNotes(Database &database, const std::string &boxId)
{
    return database.select("SELECT note, step_id FROM unread_notes WHERE box_id = ? ORDER BY seq", {boxId}, readNote);
}

Result<void> deleteUnreadNotes(Database &database, const std::string &boxId)
{
    return database.execute("DELETE FROM unread_notes WHERE box_id = ?", {boxId});
}

Result<void> deleteUnreadAnswer(Database &database, const std::string &boxId, const std::string &requestId)
{
    return database.execute("DELETE FROM unread_notes WHERE box_id = ? AND answers = ?", {boxId, requestId});
}

} // namespace vitrine
