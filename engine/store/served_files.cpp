#include "store/served_files.h"

#include "core/files.h"
#include "core/ids.h"
#include "core/text.h"
#include "core/workers.h"

#include <sys/sendfile.h>
#include <sys/stat.h>

namespace vitrine {
namespace {

constexpr std::string_view outputPrefix = "output";
constexpr std::chrono::minutes sweepInterval{15};
constexpr std::size_t pieceBytes = 256 << 10;

std::string pictureName(const std::string &mediaId)
{
    return mediaId + ".png";
}

std::string thumbnailName(const std::string &mediaId)
{
    return mediaId + ".small.png";
}

class FileSource : public ByteSource
{
public:
    FileSource(Workers &workers, UniqueFd file)
        : m_workers(workers)
        , m_file(std::make_shared<UniqueFd>(std::move(file)))
    {}

    void read(Done<std::string> done) override
    {
        const auto readPiece = [file = m_file]() -> Result<std::string> {
            std::string piece(pieceBytes, '\0');
            const ssize_t count = ::read(file->get(), piece.data(), piece.size());
            TRY(checked(count, "read a stored file"));
            piece.resize(count);
            return piece;
        };
        m_workers.run<std::string>(readPiece, m_guard(std::move(done)));
    }

private:
    Workers &m_workers;
    std::shared_ptr<UniqueFd> m_file;
    Guard m_guard;
};

Result<void> copyInto(const std::string &path, int source, std::int64_t bytes)
{
    // Anything but a plain file could make this thread wait for ever.
    struct stat status = {};
    if (fstat(source, &status) < 0 || !S_ISREG(status.st_mode) || status.st_size < bytes)
        return Error{ErrorCode::Unavailable, "The box did not hand over the complete output."};
    const UniqueFd copy = TRY(openFile(path, O_WRONLY | O_CREAT | O_EXCL));
    for (off_t offset = 0; offset < bytes;) {
        if (sendfile(copy.get(), source, &offset, bytes - offset) <= 0) {
            const Error error = systemError("store the complete output");
            unlink(path.c_str());
            return error;
        }
    }
    return {};
}

// Whether any file is left.
Result<bool> removeOlderThan(const std::string &folder, Timestamp limit)
{
    bool anyLeft = false;
    for (const std::string &name : TRY(listFolder(folder))) {
        const std::string path = concat(folder, '/', name);
        struct stat status = {};
        if (stat(path.c_str(), &status) == 0 && Timestamp(std::chrono::seconds(status.st_mtime)) < limit)
            unlink(path.c_str());
        else
            anyLeft = true;
    }
    return anyLeft;
}

} // namespace

ServedFiles::ServedFiles(EventLoop &loop, Workers &workers, const DataFolder &folder, const Links &links)
    : m_loop(loop)
    , m_workers(workers)
    , m_folder(folder)
    , m_links(links)
{
    sweepOutputs();
}

void ServedFiles::saveScreenshot(Screenshot screenshot, Done<Media> done)
{
    auto write = [folder = m_folder.media() + '/', screenshot = std::move(screenshot)]() -> Result<Media> {
        Media media{newId("media"),   MediaKind::Screenshot, {}, {}, std::int64_t(screenshot.png.size()),
                    screenshot.width, screenshot.height};
        TRY(writeAtomically(folder + thumbnailName(media.id), screenshot.thumbnail));
        if (const Result<void> written = writeAtomically(folder + pictureName(media.id), screenshot.png); !written) {
            unlink((folder + thumbnailName(media.id)).c_str());
            return written.error();
        }
        return media;
    };
    m_workers.run<Media>(std::move(write), std::move(done));
}

Media ServedFiles::withUrls(Media media) const
{
    media.url = m_links.download(pictureName(media.id));
    media.thumbnailUrl = thumbnailUrl(media.id);
    return media;
}

std::string ServedFiles::thumbnailUrl(const std::string &mediaId) const
{
    return m_links.download(thumbnailName(mediaId));
}

void ServedFiles::saveOutput(UniqueFd file, std::int64_t bytes, Done<std::string> done)
{
    const std::string name = newId(outputPrefix) + ".txt";
    const auto copy = [path = concat(m_folder.outputs(), '/', name),
                       source = std::make_shared<UniqueFd>(std::move(file)),
                       bytes] { return copyInto(path, source->get(), bytes); };
    m_workers.run<void>(copy, m_guard([this, name, done = std::move(done)](const Result<void> &copied) {
                            TRY_ASYNC(done, copied);
                            done(publishCopy(name));
                        }));
}

std::string ServedFiles::publishCopy(const std::string &name)
{
    if (!m_sweep)
        m_sweep = m_loop.after(sweepInterval, [this] { sweepOutputs(); });
    return m_links.download(name);
}

// None of these is a type that a browser would run.
std::string ServedFiles::contentTypeOf(std::string_view name)
{
    static constexpr std::pair<std::string_view, const char *> types[] = {{".png", "image/png"},
                                                                          {".jpg", "image/jpeg"},
                                                                          {".gif", "image/gif"},
                                                                          {".webp", "image/webp"},
                                                                          {".txt", "text/plain; charset=utf-8"},
                                                                          {".tar.gz", "application/gzip"}};
    for (const auto &[ending, type] : types) {
        if (name.ends_with(ending))
            return type;
    }
    return "application/octet-stream";
}

void ServedFiles::sweepOutputs()
{
    m_sweep.reset();
    const Timestamp limit = m_loop.clock().now() - Links::lifetime - 1min;
    m_workers.run<bool>([folder = m_folder.outputs(), limit] { return removeOlderThan(folder, limit); },
                        m_guard([this](const Result<bool> &anyLeft) {
                            if (anyLeft.valueOr(true))
                                m_sweep = m_loop.after(sweepInterval, [this] { sweepOutputs(); });
                        }));
}

Result<OpenedFile> ServedFiles::open(const SignedRequest &request) const
{
    TRY(m_links.check(request));
    const bool isOutput = request.file.starts_with(outputPrefix) || request.file.starts_with(copyPrefix);
    Result<UniqueFd> file =
        openFile(concat(isOutput ? m_folder.outputs() : m_folder.media(), '/', request.file), O_RDONLY);
    struct stat status = {};
    if (!file || fstat(file->get(), &status) < 0)
        return Error{ErrorCode::NotFound, "That file is no longer kept.",
                     "Take the picture, run the command or get the file again."};
    return OpenedFile{contentTypeOf(request.file), status.st_size,
                      std::make_shared<FileSource>(m_workers, file.take())};
}

} // namespace vitrine
