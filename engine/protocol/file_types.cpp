#include "protocol/file_types.h"

#include "core/text.h"

namespace vitrine {
namespace {

constexpr std::size_t maxPathBytes = 4095;
constexpr std::size_t maxListed = 100;
constexpr std::size_t maxSkipsListed = 20;
constexpr std::size_t maxListBytes = 4096;
constexpr std::size_t maxShownBytes = 400;

// The end of a path says the most.
std::string shortened(std::string_view path)
{
    const std::string shown = shownPath(path);
    return shown.size() > maxShownBytes ? concat("…", utf8Tail(shown, maxShownBytes)) : shown;
}

Field &addPath(Fields &f, std::string_view name, std::string &path, std::string_view description)
{
    return f.add(name, path, description).maxBytes(maxPathBytes);
}

void addNote(Fields &f, std::string &note)
{
    f.add("note", note, "One short sentence for the person.").maxBytes(2048).omitEmpty();
}

} // namespace

std::string shownPath(std::string_view path)
{
    std::string shown;
    while (!path.empty()) {
        const std::size_t length = utf8CharacterLength(path);
        const bool isPlain = length > 1 || (length == 1 && path[0] >= ' ' && path[0] != '\x7f');
        shown += isPlain ? std::string(path.substr(0, length)) : "\\x" + toHex(path.substr(0, 1));
        path.remove_prefix(isPlain ? length : 1);
    }
    return shown;
}

void PathList::add(std::string_view path)
{
    // Nothing is listed after the first path that did not fit.
    if (total++ != std::int64_t(first.size()) || first.size() == maxListed)
        return;
    std::size_t bytes = 0;
    for (const std::string &listed : first)
        bytes += listed.size();
    if (bytes < maxListBytes)
        first.push_back(shortened(path));
}

void PathList::bound()
{
    PathList bounded;
    for (const std::string &path : first)
        bounded.add(path);
    first = std::move(bounded.first);
    total = std::max(total, bounded.total);
}

void SkipList::add(std::string_view path, std::string_view reason)
{
    ++total;
    if (first.size() < maxSkipsListed)
        first.push_back({shortened(path), oneLine(reason, 200)});
}

void SkipList::add(const SkipList &other, std::string_view prefix)
{
    for (const SkippedPath &skipped : other.first)
        add(concat(prefix, skipped.path), skipped.reason);
    const auto listed = std::int64_t(other.first.size());
    total += std::min<std::int64_t>(std::max(other.total, listed) - listed, INT32_MAX);
}

void SkippedPath::describe(Fields &f)
{
    f.add("path", path);
    f.add("reason", reason);
}

void SkipList::describe(Fields &f)
{
    f.add("skipped", first);
    f.add("skippedTotal", total);
}

void SyncRequest::describe(Fields &f)
{
    addBoxId(f, id);
    addPath(f, "localPath", localPath, "A folder, or one file, on this machine.").required();
    addPath(f, "dest", dest, "The folder in the box, from /work. Default: the local folder's name.");
    f.add("exclude", exclude, "Patterns as in .gitignore, to leave out on both sides.").maxBytes(maxPathBytes);
    f.add("includeIgnored", includeIgnored, "Also send what git ignores.");
    f.add("prune", prune, "Delete what staleInDest would list, files made in the box included.");
    f.add("baseline", baseline, "A git revision to put at dest + \"-baseline\", for sandbox_exec.").maxBytes(512);
    f.add("dryRun", dryRun, "Only report what would happen.");
    f.add("maxMb", maxMb, "Refuse to send more than this many MiB.").range(1, 1 << 20);
    addNote(f, note);
}

void AppliedSync::describe(Fields &f)
{
    f.add("remotePath", remotePath);
    f.add("sentPaths", sent.first);
    f.add("sentTotal", sent.total);
    f.add("sentBytes", sentBytes);
    skipped.describe(f);
    f.add("pruned", pruned.first);
    f.add("prunedTotal", pruned.total);
    f.add("overwrote", overwrote.first, "Changed in the box and never pulled.").omitEmpty();
    f.add("overwroteTotal", overwrote.total).omitEmpty();
    CarriesNotes::describe(f);
}

void SyncResult::describe(Fields &f)
{
    AppliedSync::describe(f);
    f.add("unchangedTotal", unchangedTotal);
    f.add("staleInDest", stale.first, "In dest but not in localPath.");
    f.add("staleTotal", stale.total);
    f.add("dryRun", dryRun).omitEmpty();
    f.add("baselinePath", baselinePath).omitEmpty();
    f.add("baselineCommit", baselineCommit).omitEmpty();
}

void PullRequest::describe(Fields &f)
{
    addBoxId(f, id);
    addPath(f, "path", path, "A file or folder in the box, from /work.").required();
    addPath(f, "localPath", localPath, "The copy on this machine. A file may also go into a folder.").required();
    f.add("exclude", exclude, "Patterns as in .gitignore, to leave out.").maxBytes(maxPathBytes);
    f.add("maxMb", maxMb, "Refuse more than this many MiB.").range(1, 1 << 20);
    addNote(f, note);
}

void PullResult::describe(Fields &f)
{
    f.add("localPath", localPath);
    f.add("writtenPaths", written.first);
    f.add("writtenTotal", written.total);
    f.add("writtenBytes", writtenBytes);
    f.add("overwrote", overwrote.first, "Local files that were newer than the box's.").omitEmpty();
    f.add("overwroteTotal", overwrote.total).omitEmpty();
    f.add("unchangedTotal", unchangedTotal);
    skipped.describe(f);
    CarriesNotes::describe(f);
}

void ListDestRequest::describe(Fields &f)
{
    addBoxId(f, id);
    addPath(f, "dest", dest, "The folder, from /work.").required();
    f.add("exclude", exclude, "Patterns as in .gitignore, one a line.").omitEmpty();
}

void ApplySyncRequest::describe(Fields &f)
{
    addBoxId(f, id);
    addPath(f, "dest", dest, "The folder, from /work.").required();
    f.add("dryRun", dryRun, "Compare, and write nothing.").omitEmpty();
    f.add("baseline", baseline, "The folder is a baseline, and is left out of the box's changes.").omitEmpty();
    addNote(f, note);
}

void SendTreeRequest::describe(Fields &f)
{
    addBoxId(f, id);
    addPath(f, "path", path, "A file or folder, from /work.").required();
    f.add("exclude", exclude, "Patterns as in .gitignore, one a line.").omitEmpty();
    f.add("maxMb", maxMb, "Refuse more than this many MiB.").range(1, 1 << 20);
    addNote(f, note);
}

void FileRequest::describe(Fields &f)
{
    addBoxId(f, id);
    addPath(f, "path", path, "Absolute, or from /work.").required();
}

void StreamHead::describe(Fields &f)
{
    f.add("isFolder", isFolder);
    f.add("bytes", bytes).range(0, 1e15);
    f.add("maxSyncMb", maxSyncMb).range(0, 1 << 20);
    f.add("maxSyncFiles", maxSyncFiles).range(0, 1e8);
}

void PutRequest::describe(Fields &f)
{
    FileRequest::describe(f);
    f.add("mode", mode, "In octal, such as 755. Default: that of the file it replaces, or 644.").omitEmpty();
}

void PutResult::describe(Fields &f)
{
    f.add("path", path);
    f.add("bytes", bytes);
    CarriesNotes::describe(f);
}

void GetRequest::describe(Fields &f)
{
    addBoxId(f, id);
    addPath(f, "path", path, "A file or folder, from /work.").omitEmpty();
    f.add("paths", paths, "Several, instead of path.").maxBytes(maxPathBytes).omitEmpty();
    addNote(f, note);
}

void GetResult::describe(Fields &f)
{
    f.add("url", url);
    f.add("expiresAt", expiresAt);
    f.add("contentType", contentType);
    f.add("bytes", bytes);
    f.add("skipped", skipped.first).omitEmpty();
    f.add("skippedTotal", skipped.total).omitEmpty();
    f.add("hint", hint).omitEmpty();
    CarriesNotes::describe(f);
}

EnumNames enumNames(ChangeStatus)
{
    static constexpr std::string_view names[] = {"added", "modified", "deleted"};
    return names;
}

EnumNames enumNames(NoDiff)
{
    static constexpr std::string_view names[] = {"binary", "too_large", "no_original"};
    return names;
}

void ChangesRequest::describe(Fields &f)
{
    addBoxId(f, id);
    addPath(f, "path", path, "Only this file or folder of /work.").omitEmpty();
    f.add("diff", diff, "False leaves out the diffs and line counts, which is quicker.");
}

void FileChange::describe(Fields &f)
{
    f.add("path", path, "From /work.");
    f.add("status", status);
    f.add("unsaved", unsaved, "It has not been pulled or fetched as it is now.");
    f.add("isLink", isLink).omitEmpty();
    f.add("bytes", bytes);
    f.add("oldMode", oldMode).omitEmpty();
    f.add("newMode", newMode).omitEmpty();
    f.add("additions", additions);
    f.add("deletions", deletions);
    f.add("diff", diff, "Unified, with three lines of context.").omitEmpty();
    f.add("noDiff", noDiff, "Why there is no diff.");
}

void Changes::describe(Fields &f)
{
    f.add("files", files, "By path; at most 2,000.");
    f.add("filesTotal", filesTotal);
    f.add("unsavedTotal", unsavedTotal);
    f.add("additions", additions);
    f.add("deletions", deletions);
    f.add("complete", complete, "False when time ran out before all of /work was compared.");
    CarriesNotes::describe(f);
}

} // namespace vitrine
