// The stored pictures and recordings that the person sends to an agent.
#pragma once

#include "store/links.h"

namespace vitrine {

class Database;

// In what these take and give, each URL is the name of a file in the media folder.
Result<void> insertAttachment(Database &database, const std::string &boxId, const HumanAttachment &attachment,
                              std::int64_t bytesOnDisk, Timestamp at);
Result<std::optional<HumanAttachment>> findAttachment(Database &database, const std::string &id);
// Makes uploads a step's, with their labels. Each must be the box's own, and not yet sent.
Result<void> sendAttachments(Database &database, const std::string &boxId, const std::string &stepId,
                             const std::vector<AttachmentRef> &references);

HumanAttachment withUrls(HumanAttachment attachment, const Links &links);
// With their URLs.
Result<std::vector<HumanAttachment>> attachmentsOfStep(Database &database, const Links &links,
                                                       const std::string &stepId);

} // namespace vitrine
