// What the person has said and the agent has yet to read.
#pragma once

#include "protocol/step_types.h"

namespace vitrine {

class Database;

struct UnreadNote
{
    HumanNote note;     // without attachments
    std::string stepId; // which has them
};

Result<void> insertUnreadNote(Database &database, const std::string &boxId, const UnreadNote &unread);
// Oldest first.
Result<std::vector<UnreadNote>> unreadNotes(Database &database, const std::string &boxId);
Result<void> deleteUnreadNotes(Database &database, const std::string &boxId);
// `requestId` is a review's or a takeover request's.
Result<void> deleteUnreadAnswer(Database &database, const std::string &boxId, const std::string &requestId);

} // namespace vitrine
