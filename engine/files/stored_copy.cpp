#include "files/stored_copy.h"

#include "core/files.h"
#include "core/ids.h"
#include "core/workers.h"
#include "store/served_files.h"
#include "tree/draft.h"

namespace vitrine {
namespace {

// It is held in memory until it has been fitted for a model.
constexpr std::int64_t maxPictureBytes = 16 << 20;
constexpr std::size_t signatureBytes = 12;

// By the content, since the name says nothing that can be relied on. SVG is a page with scripts, so it is not here.
std::string_view pictureEnding(std::string_view bytes)
{
    if (bytes.starts_with("\x89PNG\r\n\x1a\n"))
        return ".png";
    if (bytes.starts_with("\xFF\xD8\xFF"))
        return ".jpg";
    if (bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a"))
        return ".gif";
    return bytes.size() >= signatureBytes && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP" ? ".webp" : "";
}

class Copying : public std::enable_shared_from_this<Copying>
{
public:
    Copying(Workers &workers, UniqueFd folder, Draft draft, std::shared_ptr<ByteSource> source, bool isArchive,
            std::function<Result<void>(std::int64_t)> requireRoom, Done<StoredCopy> done)
        : m_workers(workers)
        , m_file(std::make_shared<File>(File{std::move(folder), std::move(draft)}))
        , m_source(std::move(source))
        , m_isArchive(isArchive)
        , m_requireRoom(std::move(requireRoom))
        , m_done(std::move(done))
    {}

    void next()
    {
        m_source->read([self = shared_from_this()](Result<std::string> piece) {
            self->write(TRY_ASYNC(self->m_done, std::move(piece)));
        });
    }

private:
    struct File
    {
        UniqueFd folder;
        Draft draft;
    };

    void write(std::string piece)
    {
        if (m_requireRoom)
            TRY_ASYNC(m_done, m_requireRoom(std::int64_t(piece.size())));
        const bool isLast = piece.empty();
        m_copy.bytes += std::int64_t(piece.size());
        const bool mayBeShown = m_copy.bytes <= maxPictureBytes && !pictureEnding(m_copy.picture).empty();
        if (m_copy.picture.size() < signatureBytes || mayBeShown)
            m_copy.picture += piece;
        if (isLast)
            conclude();
        auto work = [file = m_file, piece = std::move(piece), name = m_copy.name] {
            return piece.empty() ? file->draft.commit(name.c_str()) : file->draft.append(piece);
        };
        m_workers.run<void>(std::move(work), [self = shared_from_this(), isLast](const Result<void> &written) {
            if (!written)
                self->m_done(systemError("store the copy", written.error().systemCode));
            else if (isLast)
                self->m_done(std::move(self->m_copy));
            else
                self->next();
        });
    }

    void conclude()
    {
        const std::string_view ending = m_isArchive ? "" : pictureEnding(m_copy.picture);
        m_copy.isPicture = !ending.empty();
        m_copy.name = newId(ServedFiles::copyPrefix)
                          .append(m_isArchive        ? ".tar.gz"
                                  : m_copy.isPicture ? ending
                                                     : ".bin");
        if (!m_copy.isPicture || m_copy.bytes > maxPictureBytes)
            m_copy.picture.clear();
    }

    Workers &m_workers;
    std::shared_ptr<File> m_file; // all that another thread touches
    std::shared_ptr<ByteSource> m_source;
    bool m_isArchive;
    std::function<Result<void>(std::int64_t)> m_requireRoom;
    Done<StoredCopy> m_done;
    StoredCopy m_copy;
};

} // namespace

void storeCopy(Workers &workers, const std::string &folder, std::shared_ptr<ByteSource> source, bool isArchive,
               Done<StoredCopy> done, std::function<Result<void>(std::int64_t)> requireRoom)
{
    UniqueFd opened = TRY_ASYNC(done, openFile(folder, O_PATH | O_DIRECTORY));
    Result<Draft> draft = Draft::create(opened.get(), 0600);
    if (!draft)
        return done(systemError("store the copy", draft.error().systemCode));
    std::make_shared<Copying>(workers, std::move(opened), draft.take(), std::move(source), isArchive,
                              std::move(requireRoom), std::move(done))
        ->next();
}

} // namespace vitrine
