#include "mkimage/layer.h"

#include "core/files.h"
#include "core/text.h"
#include "images/build_order.h"
#include "mkimage/file_attributes.h"

#include <algorithm>
#include <archive_entry.h>
#include <array>
#include <cerrno>
#include <climits>
#include <set>
#include <sys/stat.h>

namespace vitrine {
namespace {

constexpr std::string_view whiteoutPrefix = ".wh.";
constexpr std::string_view opaqueMark = ".wh..wh..opq";
constexpr int maxDepth = 512;
constexpr int folderFlags = O_RDONLY | O_DIRECTORY | O_NOFOLLOW;

struct Path
{
    std::string folder;
    std::string name; // empty for the root
    bool isInWhiteout = false;

    std::string whole() const { return concat(folder, '/', name); }
};

class Layer
{
public:
    Layer(TarReader &tar, const ImageRoot &root, const LayerOptions &options)
        : m_tar(tar)
        , m_root(root)
        , m_options(options)
    {}

    Result<void> apply()
    {
        while (archive_entry *entry = TRY(m_tar.next())) {
            const std::string name = archive_entry_pathname(entry);
            if (const Result<void> added = add(TRY(pathOf(name)), entry); !added)
                return about(name, added.error());
            if (m_options.advanced)
                m_options.advanced();
        }
        // Each file that a folder got has changed its time.
        for (const auto &[path, time] : m_folderTimes) {
            if (const Result<UniqueFd> folder = m_root.open(path, folderFlags))
                futimens(folder->get(), std::array{time, time}.data());
        }
        return {};
    }

private:
    static Error about(const std::string &name, Error error)
    {
        if (error.systemCode == 0)
            return error;
        const bool isFull = error.systemCode == ENOSPC || error.systemCode == EDQUOT;
        return {isFull ? ErrorCode::NoCapacity : ErrorCode::InvalidArgument,
                concat("The entry ", inQuotes(name), " cannot be unpacked. ", error.message),
                isFull ? "Free some space on the store's disk." : "Check where the image comes from."};
    }

    Result<Path> pathOf(std::string_view text) const
    {
        std::optional<std::vector<std::string>> parts = partsOfPath(text);
        if (!parts || parts->size() > maxDepth || text.size() >= PATH_MAX) {
            return invalidArgument(
                concat("The path ", inQuotes(text), parts ? " is too long." : " points outside the image."),
                "Check where the image comes from.");
        }
        if (m_options.isRecipe && !parts->empty() && parts->front() == "files")
            parts->erase(parts->begin());
        else if (m_options.isRecipe)
            parts->insert(parts->begin(), recipeFolder);
        if (parts->empty())
            return Path();
        Path path{.name = std::move(parts->back())};
        parts->pop_back();
        path.folder = join(*parts, "/");
        path.isInWhiteout = std::any_of(parts->begin(), parts->end(),
                                        [](const std::string &part) { return part.starts_with(whiteoutPrefix); });
        return path;
    }

    Result<void> add(const Path &path, archive_entry *entry)
    {
        const bool isFolder = archive_entry_filetype(entry) == AE_IFDIR;
        if (m_options.isRecipe) {
            archive_entry_set_uid(entry, 0);
            archive_entry_set_gid(entry, 0);
        }
        if (path.name.empty() && !isFolder)
            return m_tar.damaged("its root is not a folder");
        // The root's own mode and owner are a box's, whatever the archive says. AUFS kept notes in whiteout folders.
        if (path.name.empty() || path.isInWhiteout
            || (m_options.isRecipe && isFolder && m_root.has(path.whole() + '/')))
            return {};
        if (path.name.starts_with(whiteoutPrefix))
            return whiteOut(path);

        const UniqueFd parent = TRY(m_root.makeFolders(path.folder));
        const char *name = path.name.c_str();
        m_own.emplace(TRY(inodeOf(parent.get())), path.name);
        struct stat present = {};
        if (fstatat(parent.get(), name, &present, AT_SYMLINK_NOFOLLOW) == 0 && !(isFolder && S_ISDIR(present.st_mode)))
            TRY(removeTree(path.name, parent.get()));
        if (const char *target = archive_entry_hardlink(entry))
            return addHardLink(TRY(pathOf(target)), parent.get(), name);
        if (isFolder)
            m_folderTimes.emplace_back(path.whole(), modificationTime(entry));
        return create(parent.get(), name, entry);
    }

    Result<void> create(int parent, const char *name, archive_entry *entry)
    {
        switch (archive_entry_filetype(entry)) {
        case AE_IFDIR:
            if (mkdirat(parent, name, 0700) < 0 && errno != EEXIST)
                return systemError("make the folder");
            return setAttributes(TRY(openFile(name, folderFlags, 0, parent)).get(), entry);
        case AE_IFREG: {
            const UniqueFd file = TRY(openFile(name, O_WRONLY | O_CREAT | O_EXCL, 0600, parent));
            TRY(m_tar.copyTo(file.get()));
            return setAttributes(file.get(), entry);
        }
        case AE_IFLNK: {
            const char *target = archive_entry_symlink(entry);
            TRY(checked(symlinkat(target ? target : "", parent, name), "make the link"));
            return setAttributes(parent, name, entry);
        }
        case AE_IFIFO:
            TRY(checked(mkfifoat(parent, name, 0600), "make the pipe"));
            return setAttributes(parent, name, entry);
        default:
            return {};
        }
    }

    Result<void> addHardLink(const Path &target, int parent, const char *name) const
    {
        const UniqueFd folder = TRY(m_root.open(target.folder, O_PATH | O_DIRECTORY));
        if (linkat(folder.get(), target.name.c_str(), parent, name, 0) == 0)
            return {};
        const int code = errno;
        return systemError(concat("link it to ", inQuotes(target.whole()), " in the image"), code);
    }

    Result<void> whiteOut(const Path &path)
    {
        const std::string hidden = path.name.substr(whiteoutPrefix.size());
        if (hidden.empty() || hidden == "." || hidden == "..")
            return m_tar.damaged(concat("the whiteout ", inQuotes(path.whole()), " names no file"));
        if (path.name == opaqueMark)
            return hideAllBelow(TRY(m_root.makeFolders(path.folder)).get(), 0);
        const Result<UniqueFd> parent = m_root.open(path.folder, O_RDONLY | O_DIRECTORY);
        return parent ? hide(parent->get(), hidden, 0) : Result<void>();
    }

    // A whiteout hides only what earlier layers made, wherever in this one it comes.
    Result<void> hide(int parent, const std::string &name, int depth)
    {
        const bool isOwn = m_own.contains({TRY(inodeOf(parent)), name});
        const Result<UniqueFd> folder = openFile(name, folderFlags, 0, parent);
        if (!folder)
            return isOwn ? Result<void>() : removeTree(name, parent);
        TRY(hideAllBelow(folder->get(), depth + 1));
        if (!isOwn && unlinkat(parent, name.c_str(), AT_REMOVEDIR) < 0 && errno != ENOTEMPTY)
            return systemError("remove a folder");
        return {};
    }

    Result<void> hideAllBelow(int folder, int depth)
    {
        if (depth > maxDepth)
            return m_tar.damaged("its folders are nested too deeply");
        for (const std::string &name : TRY(listFolder(".", folder)))
            TRY(hide(folder, name, depth));
        return {};
    }

    static Result<ino_t> inodeOf(int folder)
    {
        struct stat status = {};
        TRY(checked(fstat(folder, &status), "read a folder"));
        return status.st_ino;
    }

    TarReader &m_tar;
    const ImageRoot &m_root;
    const LayerOptions &m_options;
    // What this layer has made, by its folder's inode, since links give a folder several paths.
    std::set<std::pair<ino_t, std::string>> m_own;
    std::vector<std::pair<std::string, timespec>> m_folderTimes;
};

} // namespace

Result<void> applyLayer(TarReader &tar, const ImageRoot &root, const LayerOptions &options)
{
    return Layer(tar, root, options).apply();
}

} // namespace vitrine
