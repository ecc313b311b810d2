#include "store/served_files.h"

#include "core/files.h"
#include "core/ids.h"
#include "core/log.h"
#include "core/text.h"
#include "core/workers.h"

#include <sys/sendfile.h>
#include <sys/stat.h>

namespace vitrine {
namespace {

constexpr std::string_view outputPrefix = "output";
constexpr std::chrono::minutes sweepInterval{15};
constexpr std::size_t pieceBytes = 256 << 10;

std::string fileName(const Media &media)
{
    return media.id + (media.kind == MediaKind::Recording ? ".mp4" : ".png");
}

std::string thumbnailName(const std::string &mediaId)
{
    return mediaId + ".small.png";
}

class FileSource : public ByteSource
{
public:
    FileSource(Workers &workers, UniqueFd file, ByteRange range)
        : m_workers(workers)
        , m_file(std::make_shared<UniqueFd>(std::move(file)))
        , m_rest(range)
    {}

    void read(Done<std::string> done) override
    {
        const auto readPiece = [file = m_file, rest = m_rest]() -> Result<std::string> {
            std::string piece(std::min<std::size_t>(pieceBytes, rest.count), '\0');
            const ssize_t count = pread(file->get(), piece.data(), piece.size(), rest.first);
            TRY(checked(count, "read a stored file"));
            piece.resize(count);
            return piece;
        };
        m_workers.run<std::string>(readPiece, m_guard([this, done = std::move(done)](Result<std::string> piece) {
                                       const auto count = std::int64_t(piece ? piece->size() : 0);
                                       m_rest = {m_rest.first + count, m_rest.count - count};
                                       done(std::move(piece));
                                   }));
    }

private:
    Workers &m_workers;
    std::shared_ptr<UniqueFd> m_file;
    ByteRange m_rest;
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
        if (name.starts_with(ServedFiles::copyPrefix))
            continue; // see Retention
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
        if (const Result<void> written = writeAtomically(folder + fileName(media), screenshot.png); !written) {
            unlink((folder + thumbnailName(media.id)).c_str());
            return written.error();
        }
        return media;
    };
    m_workers.run<Media>(std::move(write), std::move(done));
}

Result<std::string> ServedFiles::newRecordingPath(const std::string &boxId, const std::string &stepId) const
{
    TRY(makeFolders(m_folder.recordings()));
    return concat(m_folder.recordings(), '/', boxId, '+', stepId, '+', newId("part"), ".mp4");
}

std::vector<UnfinishedRecording> ServedFiles::unfinishedRecordings() const
{
    std::vector<UnfinishedRecording> found;
    for (const std::string &name : listFolder(m_folder.recordings()).valueOr({})) {
        if (const std::vector<std::string_view> parts = split(name, '+'); parts.size() == 3)
            found.push_back({concat(m_folder.recordings(), '/', name), std::string(parts[0]), std::string(parts[1])});
    }
    return found;
}

void ServedFiles::keepRecording(const std::string &path, Screenshot poster, double durationSec, Done<Media> done)
{
    auto keep = [folder = m_folder.media() + '/', path, poster = std::move(poster), durationSec]() -> Result<Media> {
        struct stat status = {};
        TRY(checked(stat(path.c_str(), &status), "find the recording"));
        Media media{newId("media"), MediaKind::Recording, {},         {}, status.st_size,
                    poster.width,   poster.height,        durationSec};
        TRY(checked(rename(path.c_str(), (folder + fileName(media)).c_str()), "store the recording"));
        // On a full disk, the video is worth keeping without it.
        logFailure(writeAtomically(folder + thumbnailName(media.id), poster.thumbnail));
        return media;
    };
    m_workers.run<Media>(std::move(keep), std::move(done));
}

void ServedFiles::remove(const Media &media)
{
    m_workers.run<void>(
        [file = pathOf(media), thumbnail = concat(m_folder.media(), '/', thumbnailName(media.id))]() -> Result<void> {
            TRY(removeTree(thumbnail));
            return removeTree(file);
        },
        logFailure<void>);
}

std::string ServedFiles::pathOf(const Media &media) const
{
    return concat(m_folder.media(), '/', fileName(media));
}

Media ServedFiles::withUrls(Media media) const
{
    media.url = m_links.download(fileName(media));
    media.thumbnailUrl = thumbnailUrl(media.id);
    return media;
}

std::string ServedFiles::thumbnailUrl(const std::string &mediaId) const
{
    return m_links.download(thumbnailName(mediaId));
}

void ServedFiles::saveOutput(const std::string &key, UniqueFd file, std::int64_t bytes, Done<std::string> done)
{
    const std::string name = concat(outputPrefix, '-', key, ".txt");
    const auto copy = [path = concat(m_folder.outputs(), '/', name),
                       source = std::make_shared<UniqueFd>(std::move(file)), bytes]() -> Result<void> {
        if (utimensat(AT_FDCWD, path.c_str(), nullptr, 0) == 0) // which starts its hour again
            return {};
        const std::string draft = concat(path, '.', newId("new"));
        TRY(copyInto(draft, source->get(), bytes));
        return checked(rename(draft.c_str(), path.c_str()), "store the complete output");
    };
    m_workers.run<void>(copy, m_guard([this, name, done = std::move(done)](const Result<void> &copied) {
                            TRY_ASYNC(done, copied);
                            if (!m_sweep)
                                m_sweep = m_loop.after(sweepInterval, [this] { sweepOutputs(); });
                            done(m_links.download(name));
                        }));
}

std::string ServedFiles::publishCopy(const std::string &name) const
{
    return m_links.download(name);
}

// None of these is a type that a browser would run.
std::string ServedFiles::contentTypeOf(std::string_view name)
{
    static constexpr std::pair<std::string_view, const char *> types[] = {{".png", "image/png"},
                                                                          {".mp4", "video/mp4"},
                                                                          {".webm", "video/webm"},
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

Result<OpenedFile> ServedFiles::open(const SignedRequest &request, std::string_view rangeHeader) const
{
    TRY(m_links.check(request));
    const bool isOutput = request.file.starts_with(outputPrefix) || request.file.starts_with(copyPrefix);
    Result<UniqueFd> file =
        openFile(concat(isOutput ? m_folder.outputs() : m_folder.media(), '/', request.file), O_RDONLY);
    struct stat status = {};
    if (!file || fstat(file->get(), &status) < 0)
        return Error{ErrorCode::NotFound, "That file is no longer kept.",
                     "Take the picture, run the command or get the file again."};
    const std::optional<ByteRange> range = parseByteRange(rangeHeader, status.st_size);
    return OpenedFile{
        contentTypeOf(request.file), status.st_size,
        std::make_shared<FileSource>(m_workers, file.take(), range.value_or(ByteRange{0, status.st_size})), range};
}

} // namespace vitrine
