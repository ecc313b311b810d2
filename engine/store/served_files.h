// The files behind signed links: pictures, recordings, fetched files and, while their links last, commands' output.
#pragma once

#include "core/data_folder.h"
#include "core/notify.h"
#include "core/streams.h"
#include "store/byte_range.h"
#include "store/links.h"

namespace vitrine {

class Workers;

struct Screenshot
{
    int width = 0;
    int height = 0;
    std::string png;
    std::string thumbnail;
};

struct OpenedFile
{
    std::string contentType;
    std::int64_t size = 0;
    std::shared_ptr<ByteSource> content; // only the range, if there is one
    std::optional<ByteRange> range;
};

struct UnfinishedRecording
{
    std::string path;
    std::string boxId;
    std::string stepId;
};

class ServedFiles
{
public:
    ServedFiles(EventLoop &loop, Workers &workers, const DataFolder &folder, const Links &links);

    // Done once both pictures are on the disk.
    void saveScreenshot(Screenshot screenshot, Done<Media> done);
    // Where an MP4 can grow until it is kept. The next engine finds it there.
    Result<std::string> newRecordingPath(const std::string &boxId, const std::string &stepId) const;
    std::vector<UnfinishedRecording> unfinishedRecordings() const;
    // Moves the file among the media. `poster` has its size and its thumbnail.
    void keepRecording(const std::string &path, Screenshot poster, double durationSec, Done<Media> done);
    // Deletes its files, soon.
    void remove(const Media &media);
    std::string pathOf(const Media &media) const;
    Media withUrls(Media media) const;
    std::string thumbnailUrl(const std::string &mediaId) const;

    // Copies the first `bytes` of a file that came out of a box. Gives the copy's URL. One `key` has one copy.
    void saveOutput(const std::string &key, UniqueFd file, std::int64_t bytes, Done<std::string> done);

    // For a file in the outputs folder whose name begins with copyPrefix. Gives its URL.
    static constexpr std::string_view copyPrefix = "copy";
    std::string publishCopy(const std::string &name) const;
    static std::string contentTypeOf(std::string_view name);

    Result<OpenedFile> open(const SignedRequest &request, std::string_view rangeHeader = {}) const;

private:
    void sweepOutputs();

    EventLoop &m_loop;
    Workers &m_workers;
    DataFolder m_folder;
    const Links &m_links;
    Registration m_sweep;
    Guard m_guard;
};

} // namespace vitrine
