#include "mkimage/archive_members.h"

#include "core/files.h"
#include "core/text.h"
#include "mkimage/manifests.h"

#include <archive_entry.h>

namespace vitrine {
namespace {

constexpr std::size_t maxMembers = 20000;
constexpr int maxLinks = 8;

Result<std::string> cleanPath(std::string_view path)
{
    if (const std::optional<std::vector<std::string>> parts = partsOfPath(path))
        return join(*parts, "/");
    return invalidArgument(concat("The path ", inQuotes(path), " points outside the archive."),
                           "Check where the archive comes from.");
}

} // namespace

Result<bool> ArchiveMembers::isPlainRoot(TarReader &tar)
{
    while (archive_entry *entry = TRY(tar.next())) {
        const std::string path = TRY(cleanPath(archive_entry_pathname(entry)));
        const std::string top = path.substr(0, path.find('/'));
        if (top == "bin" || top == "etc" || top == "usr")
            return true;
        if (top == "blobs" || top == "oci-layout" || isDigest("sha256:" + top.substr(0, top.find('.'))))
            return false;
    }
    return false;
}

Result<ArchiveMembers> ArchiveMembers::read(TarReader &tar, const std::string &folder,
                                            const std::function<void()> &advanced)
{
    ArchiveMembers members;
    members.m_folder = folder;
    for (std::size_t count = 0; archive_entry *entry = TRY(tar.next()); ++count) {
        if (count == maxMembers)
            return tar.damaged(concat("it has more than ", maxMembers, " entries"));
        TRY(members.add(tar, entry));
        advanced();
    }
    TRY(tar.finish());
    return members;
}

Result<void> ArchiveMembers::add(TarReader &tar, archive_entry *entry)
{
    const std::string name = TRY(cleanPath(archive_entry_pathname(entry)));
    // Docker stores a layer that comes twice as a link.
    if (const char *target = archive_entry_symlink(entry)) {
        const std::string folder = name.substr(0, name.rfind('/') + 1);
        m_links[name] = TRY(cleanPath(concat(target[0] == '/' ? ".." : folder, target)));
    } else if (const char *same = archive_entry_hardlink(entry)) {
        m_links[name] = TRY(cleanPath(same));
    } else if (name == "index.json" || name == "manifest.json") {
        (name == "index.json" ? ociIndex : dockerList) = TRY(tar.text(maxDocumentBytes));
    } else if (archive_entry_filetype(entry) == AE_IFREG && !m_folder.empty()) {
        const std::size_t number = m_numbers.emplace(name, m_numbers.size()).first->second;
        TRY(tar.copyTo(TRY(openFile(concat(m_folder, '/', number), O_WRONLY | O_CREAT | O_TRUNC)).get()));
    }
    return {};
}

Result<UniqueFd> ArchiveMembers::open(const std::string &name) const
{
    std::string path = TRY(cleanPath(name));
    for (int followed = 0; followed < maxLinks && m_links.contains(path); ++followed)
        path = m_links.at(path);
    if (const auto found = m_numbers.find(path); found != m_numbers.end())
        return openFile(concat(m_folder, '/', found->second), O_RDONLY);
    return invalidArgument(concat("The archive lacks ", inQuotes(name), ", which its image needs."),
                           "Make or download it again, for this machine's platform.");
}

} // namespace vitrine
