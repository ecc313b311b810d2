#include "review/attachment_store.h"

#include "core/files.h"
#include "core/ids.h"
#include "core/text.h"
#include "core/workers.h"
#include "files/stored_copy.h"
#include "store/attachment_table.h"

#include <algorithm>
#include <cstdio>

namespace vitrine {
namespace {

constexpr std::size_t maxAttachments = 10;
constexpr std::size_t maxLabels = 100;
constexpr std::size_t maxLabelBytes = 2000;

Result<void> checkSize(std::int64_t bytes, int limitMb, std::string_view setting)
{
    if (bytes <= std::int64_t{limitMb} << 20)
        return {};
    return Error{ErrorCode::TooLarge,
                 concat("The attachment is larger than ", limitMb, " MiB, which is the limit (", setting, ")."),
                 "Send a smaller picture or a shorter recording, or raise that setting."};
}

Result<void> checkUploadSize(std::int64_t bytes, const Settings &settings)
{
    TRY(settings.maxRecordingMb < settings.maxPictureMb ? checkSize(bytes, settings.maxPictureMb, "maxPictureMb")
                                                        : checkSize(bytes, settings.maxRecordingMb, "maxRecordingMb"));
    return checkSize(bytes, settings.maxMediaMb, "maxMediaMb");
}

class BoundedUpload : public ByteSource
{
public:
    BoundedUpload(std::shared_ptr<ByteSource> body, const Settings &settings)
        : m_body(std::move(body))
        , m_settings(settings)
    {}

    void read(Done<std::string> done) override
    {
        m_body->read(m_guard([this, done = std::move(done)](Result<std::string> piece) {
            m_bytes += piece ? std::int64_t(piece->size()) : 0;
            TRY_ASYNC(done, checkUploadSize(m_bytes, m_settings));
            done(std::move(piece));
        }));
    }

private:
    std::shared_ptr<ByteSource> m_body;
    const Settings &m_settings;
    std::int64_t m_bytes = 0;
    Guard m_guard;
};

std::string endingOf(std::string_view mimeType)
{
    return mimeType == "image/jpeg" ? ".jpg" : concat('.', mimeType.substr(mimeType.find('/') + 1));
}

// What the codec says is not trusted to make a file's name.
bool isKnownType(std::string_view mimeType)
{
    static constexpr std::string_view types[] = {"image/png",  "image/jpeg", "image/gif",
                                                 "image/webp", "video/mp4",  "video/webm"};
    return std::find(std::begin(types), std::end(types), mimeType) != std::end(types);
}

HumanAttachment describeUpload(const StoredCopy &copy, const Transcoded &seen)
{
    const bool isVideo = seen.mimeType.starts_with("video/");
    HumanAttachment attachment{newId("attachment"),
                               isVideo ? AttachmentKind::Recording : AttachmentKind::Picture,
                               {},
                               seen.mimeType,
                               copy.bytes,
                               seen.picture.width,
                               seen.picture.height};
    attachment.url = attachment.id + endingOf(seen.mimeType);
    if (isVideo)
        attachment.durationSec = seen.durationSec;
    for (const ModelPicture &frame : seen.frames) {
        attachment.images.push_back({concat(attachment.id, '.', attachment.images.size() + 1, endingOf(frame.mimeType)),
                                     isVideo ? std::optional(frame.atSec) : std::nullopt});
    }
    return attachment;
}

Result<void> writeFiles(const std::string &folder, const std::string &upload, const HumanAttachment &attachment,
                        const std::vector<ModelPicture> &frames)
{
    for (std::size_t i = 0; i < frames.size(); ++i)
        TRY(writeAtomically(folder + attachment.images[i].url, frames[i].bytes));
    return checked(rename((folder + upload).c_str(), (folder + attachment.url).c_str()), "store the attachment");
}

} // namespace

Result<void> checkAttachments(const std::vector<AttachmentRef> &attachments)
{
    if (attachments.size() > maxAttachments)
        return Error{ErrorCode::TooLarge, concat(R"("attachments" holds more than )", maxAttachments, '.'),
                     "Send the rest with a note."};
    for (const AttachmentRef &attachment : attachments) {
        const auto isTooLong = [](const std::string &label) { return label.size() > maxLabelBytes; };
        if (attachment.labels.size() > maxLabels
            || std::any_of(attachment.labels.begin(), attachment.labels.end(), isTooLong)) {
            return Error{
                ErrorCode::TooLarge,
                concat("An attachment takes at most ", maxLabels, R"( "labels" of )", maxLabelBytes, " bytes each."),
                "Put longer text in the message."};
        }
    }
    return {};
}

AttachmentStore::AttachmentStore(const Clock &clock, const Settings &settings, Workers &workers,
                                 const DataFolder &folder, Database &database, const Links &links, Timeline &timeline,
                                 Transcoder &transcoder)
    : m_clock(clock)
    , m_settings(settings)
    , m_workers(workers)
    , m_folder(folder.media() + '/')
    , m_database(database)
    , m_links(links)
    , m_timeline(timeline)
    , m_transcoder(transcoder)
{}

void AttachmentStore::upload(const std::string &boxId, std::shared_ptr<ByteSource> body, std::int64_t announcedBytes,
                             const Done<HumanAttachment> &done)
{
    if (!body)
        return done(invalidArgument("The attachment is empty.", "Send the file's bytes as the request's body."));
    TRY_ASYNC(done, checkUploadSize(announcedBytes, m_settings));
    const auto stored = [this, boxId, done](Result<StoredCopy> outcome) {
        const StoredCopy copy = TRY_ASYNC(done, std::move(outcome));
        examine(boxId, copy, [this, path = m_folder + copy.name, done](Result<HumanAttachment> attachment) {
            if (!attachment)
                m_workers.run<void>([path] { return removeTree(path); },
                                    [attachment, done](const Result<void> &) { done(attachment); });
            else
                done(std::move(attachment));
        });
    };
    storeCopy(m_workers, m_folder, std::make_shared<BoundedUpload>(std::move(body), m_settings), false,
              m_guard(stored));
}

void AttachmentStore::examine(const std::string &boxId, const StoredCopy &copy, const Done<HumanAttachment> &done)
{
    if (copy.bytes == 0)
        return done(invalidArgument("The attachment is empty.", "Send the file's bytes as the request's body."));
    TRY_ASYNC(done, copy.isPicture ? checkSize(copy.bytes, m_settings.maxPictureMb, "maxPictureMb")
                                   : checkSize(copy.bytes, m_settings.maxRecordingMb, "maxRecordingMb"));
    const auto converted = [this, boxId, upload = StoredCopy{copy.name, copy.bytes}, done](Result<Transcoded> seen) {
        if (!seen && seen.error().code != ErrorCode::InvalidArgument)
            return done(seen.error());
        if (seen && isKnownType(seen->mimeType) && !seen->frames.empty())
            return keep(boxId, upload, seen.take(), done);
        done(invalidArgument("The attachment cannot be read. " + (seen ? "It holds no picture." : seen.error().message),
                             "Send a PNG, JPEG, GIF or WebP picture, or an MP4 or WebM video."));
    };
    m_transcoder.convertFile(m_folder + copy.name, {.frames = copy.isPicture ? 1 : keyFrames}, m_guard(converted));
}

// The record comes first, so that retention knows of every file, even after a crash.
void AttachmentStore::keep(const std::string &boxId, const StoredCopy &copy, Transcoded seen,
                           const Done<HumanAttachment> &done)
{
    const HumanAttachment attachment = describeUpload(copy, seen);
    std::int64_t bytes = copy.bytes;
    for (const ModelPicture &frame : seen.frames)
        bytes += std::int64_t(frame.bytes.size());
    TRY_ASYNC(done, insertAttachment(m_database, boxId, attachment, bytes, m_clock.now()));
    auto write = [folder = m_folder, upload = copy.name, attachment, frames = std::move(seen.frames)] {
        return writeFiles(folder, upload, attachment, frames);
    };
    m_workers.run<void>(std::move(write), m_guard([this, attachment, bytes, done](const Result<void> &written) {
                            TRY_ASYNC(done, written);
                            m_timeline.mediaAdded.notify(bytes);
                            done(withUrls(attachment, m_links));
                        }));
}

void AttachmentStore::imagesOf(const std::vector<std::string> &attachmentIds,
                               const Done<std::vector<ModelPicture>> &done)
{
    std::vector<std::string> names;
    for (const std::string &id : attachmentIds) {
        const HumanAttachment attachment = TRY_ASYNC(done, findAttachment(m_database, id)).value_or(HumanAttachment());
        for (const AttachmentImage &image : attachment.images)
            names.push_back(image.url);
    }
    names.resize(std::min(names.size(), maxImagesPerResult));
    const auto read = [folder = m_folder, names]() -> Result<std::vector<ModelPicture>> {
        std::vector<ModelPicture> images;
        for (const std::string &name : names) {
            if (Result<std::string> bytes = readFile(folder + name))
                images.push_back({ServedFiles::contentTypeOf(name), bytes.take()});
        }
        return images;
    };
    m_workers.run<std::vector<ModelPicture>>(read, done);
}

} // namespace vitrine
