#include "boxd/tester.h"

#include "boxd/plain_file.h"
#include "boxd/script_steps.h"
#include "core/files.h"
#include "core/text.h"

#include <algorithm>
#include <array>
#include <climits>
#include <fts.h>
#include <set>
#include <sys/file.h>
#include <sys/stat.h>

namespace vitrine::boxd {
namespace {

constexpr const char *home = "/home/tester";

// The numbers in the third and fourth field of tester's line in /etc/passwd or /etc/group.
std::optional<std::pair<uid_t, gid_t>> entryIn(std::string_view table)
{
    for (const std::string_view line : split(table, '\n')) {
        const std::size_t afterPassword = line.starts_with("tester:") ? line.find(':', 7) : std::string_view::npos;
        if (afterPassword == std::string_view::npos)
            continue;
        const std::vector<std::string_view> numbers = split(line.substr(afterPassword), ':');
        if (const auto first = numbers.empty() ? std::nullopt : parseInteger(numbers[0]))
            return std::pair<uid_t, gid_t>(*first, parseInteger(numbers[numbers.size() > 1 ? 1 : 0]).value_or(*first));
    }
    return std::nullopt;
}

uid_t firstFreeId(std::string_view table)
{
    std::set<std::int64_t> taken;
    for (const std::string_view line : split(table, '\n')) {
        const std::size_t start = line.find(':', line.find(':') + 1) + 1;
        taken.insert(parseInteger(line.substr(start, line.find(':', start) - start)).value_or(0));
    }
    uid_t id = 1000;
    while (taken.contains(id))
        ++id;
    return id;
}

Result<void> appendLine(const std::string &path, const std::string &line)
{
    const std::string before = readFile(path).valueOr("");
    const UniqueFd file = TRY(openFile(path, O_WRONLY | O_CREAT | O_APPEND, 0644));
    return writeAll(file.get(), concat(before.empty() || before.ends_with('\n') ? "" : "\n", line, '\n'));
}

// Written here, since an image need not have useradd.
Result<Tester> findOrAddAccount()
{
    const UniqueFd lock = TRY(openFile("/etc", O_RDONLY | O_DIRECTORY));
    flock(lock.get(), LOCK_EX);
    const std::string users = readFile("/etc/passwd").valueOr("");
    if (const auto entry = entryIn(users))
        return Tester{entry->first, entry->second};
    const std::string groups = readFile("/etc/group").valueOr("");
    const auto group = entryIn(groups);
    const Tester tester{firstFreeId(users), group ? group->first : firstFreeId(groups)};
    if (!group)
        TRY(appendLine("/etc/group", concat("tester:x:", tester.gid, ':')));
    if (exists("/etc/shadow"))
        TRY(appendLine("/etc/shadow", "tester:!:::::::"));
    TRY(appendLine("/etc/passwd", concat("tester:x:", tester.uid, ':', tester.gid, "::", home,
                                         exists("/bin/bash") ? ":/bin/bash" : ":/bin/sh")));
    return tester;
}

Result<void> makeOwnFolder(const std::string &path, mode_t mode, const Tester &tester)
{
    TRY(makeFolders(parentOf(path), 0755));
    TRY(makeFolders(path, mode));
    return checked(lchown(path.c_str(), tester.uid, tester.gid), "give tester " + path);
}

// Handing these over would break the box: sudo and ssh, for two, insist that root owns their files.
bool isSystemFolder(std::string_view path)
{
    const std::vector<std::string_view> parts = split(path, '/');
    const std::vector<std::string_view> system =
        split("bin boot dev etc lib lib64 proc root run sbin sys usr var", ' ');
    return parts.empty() || path == "/tmp" || path == "/home"
           || std::find(system.begin(), system.end(), parts[0]) != system.end();
}

void handOverCurrentFolder(const Tester &tester)
{
    std::array<char, PATH_MAX> here{};
    if (!getcwd(here.data(), here.size()) || isSystemFolder(here.data()))
        return;
    const std::array<char *, 2> roots{here.data(), nullptr};
    FTS *walk = fts_open(roots.data(), FTS_PHYSICAL | FTS_XDEV, nullptr);
    while (FTSENT *entry = walk ? fts_read(walk) : nullptr) {
        const std::string_view path = entry->fts_path;
        if (path == "/work/.sbx" || path == "/workspace/.sbx")
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info != FTS_DP && entry->fts_info != FTS_NS && entry->fts_statp->st_uid == 0)
            std::ignore = lchown(entry->fts_accpath, tester.uid, tester.gid);
    }
    if (walk)
        fts_close(walk);
}

} // namespace

Result<Tester> prepareTester()
{
    Tester tester = TRY(findOrAddAccount());
    const std::string temporary = concat("/tmp/u", tester.uid);
    TRY(makeOwnFolder(home, 0755, tester));
    TRY(makeOwnFolder(temporary, 0700, tester));
    const std::string stepRecords = parentOf(stepRecordPath("any"));
    if (makeSbxFolder() && makeFolders(stepRecords, 0755))
        chmod(stepRecords.c_str(), 0777);
    handOverCurrentFolder(tester);
    tester.environment = {{"HOME", home},
                          {"USER", "tester"},
                          {"LOGNAME", "tester"},
                          {"TMPDIR", temporary},
                          {"GOPATH", concat(home, "/go")},
                          {"npm_config_cache", concat(home, "/.npm")}};
    return tester;
}

} // namespace vitrine::boxd
