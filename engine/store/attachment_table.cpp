#include "store/attachment_table.h"

#include "core/text.h"
#include "store/database.h"

namespace vitrine {
namespace {

HumanAttachment readAttachment(Row &row)
{
    return fromJsonText<HumanAttachment>(row.text()).valueOr({});
}

} // namespace

Result<void> insertAttachment(Database &database, const std::string &boxId, const HumanAttachment &attachment,
                              std::int64_t bytesOnDisk, Timestamp at)
{
    return database.execute("INSERT INTO attachments (id, box_id, at, bytes, details) VALUES (?, ?, ?, ?, ?)",
                            {attachment.id, boxId, at, bytesOnDisk, toJson(attachment).dump()});
}

Result<std::optional<HumanAttachment>> findAttachment(Database &database, const std::string &id)
{
    return database.selectOne("SELECT details FROM attachments WHERE id = ?", {id}, readAttachment);
}

Result<void> sendAttachments(Database &database, const std::string &boxId, const std::string &stepId,
                             const std::vector<AttachmentRef> &references)
{
    int position = 0;
    for (const AttachmentRef &reference : references) {
        std::optional<HumanAttachment> attachment =
            TRY(database.selectOne("SELECT details FROM attachments WHERE id = ? AND box_id = ? AND step_id IS NULL",
                                   {reference.id, boxId}, readAttachment));
        if (!attachment) {
            return Error{ErrorCode::NotFound, concat("This box has no unsent attachment ", inQuotes(reference.id), "."),
                         concat("Upload it to POST /v1/boxes/", boxId, "/attachments. An upload can be sent once.")};
        }
        attachment->labels = reference.labels;
        TRY(database.execute("UPDATE attachments SET details = ?, step_id = ?, position = ? WHERE id = ?",
                             {toJson(*attachment).dump(), stepId, position++, reference.id}));
    }
    return {};
}

HumanAttachment withUrls(HumanAttachment attachment, const Links &links)
{
    attachment.url = links.download(attachment.url);
    for (AttachmentImage &image : attachment.images)
        image.url = links.download(image.url);
    return attachment;
}

Result<std::vector<HumanAttachment>> attachmentsOfStep(Database &database, const Links &links,
                                                       const std::string &stepId)
{
    std::vector<HumanAttachment> attachments = TRY(database.select(
        "SELECT details FROM attachments WHERE step_id = ? ORDER BY position", {stepId}, readAttachment));
    for (HumanAttachment &attachment : attachments)
        attachment = withUrls(std::move(attachment), links);
    return attachments;
}

} // namespace vitrine
