// Takes in the pictures and recordings that the person attaches, and keeps with each what a model can be shown of it.
#pragma once

#include "boxes/timeline.h"
#include "core/settings.h"
#include "screen/transcoder.h"

namespace vitrine {

struct StoredCopy;

class AttachmentStore
{
public:
    static constexpr int keyFrames = 6;
    static constexpr std::size_t maxImagesPerResult = 20;

    AttachmentStore(const Clock &clock, const Settings &settings, Workers &workers, const DataFolder &folder,
                    Database &database, const Links &links, Timeline &timeline, Transcoder &transcoder);

    // `announcedBytes` is 0 if the sender has not said.
    void upload(const std::string &boxId, std::shared_ptr<ByteSource> body, std::int64_t announcedBytes,
                const Done<HumanAttachment> &done);
    // The first images of these, in order. One whose file has been deleted is left out.
    void imagesOf(const std::vector<std::string> &attachmentIds, const Done<std::vector<ModelPicture>> &done);

private:
    void examine(const std::string &boxId, const StoredCopy &copy, const Done<HumanAttachment> &done);
    void keep(const std::string &boxId, const StoredCopy &copy, Transcoded seen, const Done<HumanAttachment> &done);

    const Clock &m_clock;
    const Settings &m_settings;
    Workers &m_workers;
    std::string m_folder;
    Database &m_database;
    const Links &m_links;
    Timeline &m_timeline;
    Transcoder &m_transcoder;
    Guard m_guard;
};

// Refuses more attachments, or more or longer labels, than a report or a note takes.
Result<void> checkAttachments(const std::vector<AttachmentRef> &attachments);

} // namespace vitrine
