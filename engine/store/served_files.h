// The files behind signed links: pictures, and for as long as their links last, commands' output and fetched files.
#pragma once

#include "core/data_folder.h"
#include "core/notify.h"
#include "core/streams.h"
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
    std::shared_ptr<ByteSource> content;
};

class ServedFiles
{
public:
    ServedFiles(EventLoop &loop, Workers &workers, const DataFolder &folder, const Links &links);

    // Done once both pictures are on the disk.
    void saveScreenshot(Screenshot screenshot, Done<Media> done);
    Media withUrls(Media media) const;
    std::string thumbnailUrl(const std::string &mediaId) const;

    // Copies the first `bytes` of a file that came out of a box. Gives the copy's URL.
    void saveOutput(UniqueFd file, std::int64_t bytes, Done<std::string> done);

    // For a file in the outputs folder whose name begins with copyPrefix. Gives its URL.
    static constexpr std::string_view copyPrefix = "copy";
    std::string publishCopy(const std::string &name);
    static std::string contentTypeOf(std::string_view name);

    Result<OpenedFile> open(const SignedRequest &request) const;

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
