#include "layers/tree_copy.h"

#include "core/files.h"
#include "core/ids.h"
#include "core/text.h"
#include "layers/entry_copy.h"
#include "layers/folder_cursor.h"
#include "layers/tree_size.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <map>
#include <sys/xattr.h>

namespace vitrine {
namespace {

constexpr const char *opaqueMark = "user.overlay.opaque";
constexpr std::int64_t checkRoomEvery = 4 << 20;
constexpr std::size_t longestPathKept = 300;

bool isWhiteout(const struct stat &status)
{
    return S_ISCHR(status.st_mode) && status.st_rdev == 0;
}

bool isOpaque(int folder)
{
    char value = 0;
    return fgetxattr(folder, opaqueMark, &value, 1) == 1 && value == 'y';
}

class TreeCopy
{
public:
    TreeCopy(std::vector<FolderCursor> layers, std::size_t sourceCount, FolderCursor dest, UniqueFd top,
             const CopyOptions &options)
        : m_layers(std::move(layers))
        , m_sourceCount(sourceCount)
        , m_dest(std::move(dest))
        , m_top(std::move(top))
        , m_options(options)
        , m_entries(options.areLayers, [this](std::int64_t bytes) { return makeSureOfRoom(bytes); })
    {}

    Result<CopiedTree> run()
    {
        Folder top;
        for (std::size_t layer = 0; layer < m_layers.size(); ++layer)
            top.layers.push_back(layer);
        TRY(begin(std::move(top)));
        while (!m_folders.empty()) {
            Folder &folder = m_folders.back();
            if (folder.names.empty()) {
                TRY(finishFolder());
                continue;
            }
            const std::string name = std::move(folder.names.back());
            const std::string path = folder.path.size() < longestPathKept ? folder.path + name : folder.path;
            folder.names.pop_back();
            if (std::find(m_options.leaveOut.begin(), m_options.leaveOut.end(), path) != m_options.leaveOut.end())
                continue;
            // What has gone meanwhile, from a source that could not be frozen, is not missed.
            if (Result<void> copied = copyEntry(name, path); !copied && copied.error().systemCode != ENOENT)
                return about(path, copied.error());
        }
        return CopiedTree{m_bytes, m_entries.hasReflinked()};
    }

private:
    struct Folder
    {
        std::string path;                // empty, or ending in a slash; only the start of a long one
        std::vector<std::size_t> layers; // those that are merged here; the first is a source
        struct stat status = {};
        std::vector<std::string> names; // still to be copied
    };

    // A file that has names still to come. One more, in a folder of its own, stands for it meanwhile, because the path
    // of its first may be too long to use.
    struct Linked
    {
        std::string standIn;
        nlink_t namesLeft = 0;
    };

    static Error about(const std::string &path, Error error)
    {
        if (error.code != ErrorCode::NoCapacity)
            error.message = concat(inQuotes(path), " could not be copied. ", error.message);
        return error;
    }

    bool isSource(std::size_t layer) const { return layer < m_sourceCount; }

    Result<void> makeSureOfRoom(std::int64_t bytes)
    {
        if ((m_unchecked += bytes) < checkRoomEvery)
            return {};
        m_unchecked = 0;
        return TRY(DiskSpace::of(pathOfFd(m_top.get()))).requireRoom(m_options.reserveBytes, bytes);
    }

    Result<void> begin(Folder folder)
    {
        TRY(checked(fstat(m_layers[folder.layers[0]].fd(), &folder.status), "read a folder"));
        for (const std::size_t layer : folder.layers) {
            if (!isSource(layer))
                break;
            for (std::string &name : TRY(listFolder(".", m_layers[layer].fd())))
                folder.names.push_back(std::move(name));
        }
        std::sort(folder.names.begin(), folder.names.end(), std::greater());
        folder.names.erase(std::unique(folder.names.begin(), folder.names.end()), folder.names.end());
        m_folders.push_back(std::move(folder));
        return {};
    }

    Result<void> finishFolder()
    {
        const Folder folder = std::move(m_folders.back());
        m_folders.pop_back();
        if (m_folders.empty() && m_standIns)
            TRY(removeTree(m_standInsName, m_top.get()));
        if (Result<void> set = m_entries.copyAttributes(m_layers[folder.layers[0]].fd(), folder.status, m_dest.fd());
            !set)
            return about(folder.path, set.error());
        if (m_folders.empty())
            return {};
        for (const std::size_t layer : folder.layers)
            TRY(m_layers[layer].leave());
        return m_dest.leave();
    }

    // The topmost of the current folder's layers, from number `first` on, that has the name.
    Result<std::optional<std::size_t>> lookUp(const std::string &name, std::size_t first, struct stat &status) const
    {
        for (const std::size_t layer : m_folders.back().layers) {
            if (layer < first)
                continue;
            if (fstatat(m_layers[layer].fd(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0)
                return std::optional(layer);
            if (errno != ENOENT)
                return systemError("look at it");
        }
        return std::optional<std::size_t>();
    }

    Result<void> copyEntry(const std::string &name, const std::string &path)
    {
        struct stat status = {};
        const std::optional<std::size_t> layer = TRY(lookUp(name, 0, status));
        if (!layer || !isSource(*layer))
            return {};
        TRY(makeSureOfRoom(chargeFor({})));
        if (S_ISDIR(status.st_mode))
            return m_bytes += chargeFor(status), enterFolder(name, path, *layer);
        if (!m_options.areLayers || !isWhiteout(status))
            return copyLeaf(*layer, name, status);
        // The kernel would list a whiteout that has nothing to hide, as an entry that can be neither read nor removed.
        if (!TRY(lookUp(name, m_sourceCount, status)) || isWhiteout(status))
            return {};
        return checked(mknodat(m_dest.fd(), name.c_str(), S_IFCHR, 0), "mark it as deleted");
    }

    Result<void> enterFolder(const std::string &name, const std::string &path, std::size_t topmost)
    {
        Folder folder{path.size() < longestPathKept ? path + '/' : path.substr(0, longestPathKept)};
        std::vector<std::size_t> candidates{topmost};
        std::optional<std::size_t> blocker; // the layer whose entry hides all further ones
        for (struct stat status = {}; !blocker;) {
            const std::optional<std::size_t> next = TRY(lookUp(name, candidates.back() + 1, status));
            if (!next)
                break;
            if (S_ISDIR(status.st_mode))
                candidates.push_back(*next);
            else
                blocker = next;
        }
        for (const std::size_t layer : candidates) {
            TRY(m_layers[layer].enter(name));
            folder.layers.push_back(layer);
            if (m_options.areLayers && isOpaque(m_layers[layer].fd())) {
                blocker = layer;
                break;
            }
        }
        TRY(checked(mkdirat(m_dest.fd(), name.c_str(), 0700), "create the folder"));
        TRY(m_dest.enter(name));
        if (blocker && isSource(*blocker) && !m_options.beneath.empty())
            TRY(checked(fsetxattr(m_dest.fd(), opaqueMark, "y", 1, 0), "mark it as replaced"));
        return begin(std::move(folder));
    }

    Result<void> copyLeaf(std::size_t layer, const std::string &name, const struct stat &status)
    {
        const EntryPlace from{m_layers[layer].fd(), name.c_str()};
        const EntryPlace to{m_dest.fd(), name.c_str()};
        const std::pair key(status.st_dev, status.st_ino);
        if (const auto known = m_linked.find(key); known != m_linked.end()) {
            const char *standIn = known->second.standIn.c_str();
            if (--known->second.namesLeft > 0)
                return checked(linkat(m_standIns.get(), standIn, to.folder, to.name, 0), "link it");
            // A file may have as many names as it can, which leaves none for the stand-in.
            TRY(checked(renameat(m_standIns.get(), standIn, to.folder, to.name), "link it"));
            return m_linked.erase(known), Result<void>();
        }
        m_bytes += chargeFor(status);
        if (m_options.linksLowerFiles && layer > 0 && linkat(from.folder, from.name, to.folder, to.name, 0) == 0)
            return {};
        TRY(m_entries.copy(from, status, to));
        if (status.st_nlink < 2)
            return {};
        if (!m_standIns) {
            m_standInsName = newId("links");
            TRY(checked(mkdirat(m_top.get(), m_standInsName.c_str(), 0700), "link it"));
            m_standIns = TRY(openFile(m_standInsName, O_PATH | O_DIRECTORY | O_NOFOLLOW, 0, m_top.get()));
        }
        const Linked &linked = m_linked[key] = {concat(++m_lastStandIn), status.st_nlink - 1};
        return checked(linkat(to.folder, to.name, m_standIns.get(), linked.standIn.c_str(), 0), "link it");
    }

    std::vector<FolderCursor> m_layers; // the sources, then what lies beneath
    std::size_t m_sourceCount;
    FolderCursor m_dest;
    UniqueFd m_top;
    const CopyOptions &m_options;
    EntryCopier m_entries;
    std::vector<Folder> m_folders;
    std::int64_t m_bytes = 0;
    std::int64_t m_unchecked = 0;

    std::map<std::pair<dev_t, ino_t>, Linked> m_linked;
    std::string m_standInsName;
    UniqueFd m_standIns;
    std::int64_t m_lastStandIn = 0;
};

} // namespace

Result<CopiedTree> copyTree(const std::vector<std::string> &sources, const std::string &dest,
                            const CopyOptions &options)
{
    if (sources.empty())
        return invalidArgument("There is nothing to copy.");
    std::vector<FolderCursor> layers;
    for (const std::vector<std::string> *paths : {&sources, &options.beneath}) {
        for (const std::string &path : *paths)
            layers.push_back(TRY(FolderCursor::open(path)));
    }
    TRY(makeFolders(dest));
    FolderCursor cursor = TRY(FolderCursor::open(dest));
    UniqueFd top = TRY(duplicate(cursor.fd()));
    return TreeCopy(std::move(layers), sources.size(), std::move(cursor), std::move(top), options).run();
}

} // namespace vitrine
