// Compares /work with what was synced.
#include "boxd/files/ledger.h"
#include "boxd/files/place.h"
#include "boxd/files/tasks.h"
#include "core/text.h"
#include "protocol/boxd_messages.h"
#include "tree/line_diff.h"

#include <algorithm>

namespace vitrine::boxd {
namespace {

constexpr std::size_t maxDiffBytes = 256 << 10;
// The answer is one record, and JSON may take six bytes for one.
constexpr std::size_t maxAnswerBytes = 2 << 20;

std::string octal(std::uint32_t mode)
{
    return concat(mode >> 6U & 7U, mode >> 3U & 7U, mode & 7U);
}

class Comparison
{
public:
    explicit Comparison(const FileTask &task)
        : m_task(task)
        , m_deadline(Clock().steady() + Millis(task.patienceMs))
    {}

    Result<Changes> run()
    {
        const Place work = TRY(Place::ofExisting(std::string(workFolder)));
        Walk walk = work.walkOfSources(m_ledger);
        walk.visit = [this](const Found &found) { return visit(found); };
        walk.skip = [](std::string_view, std::string_view) { return Result<void>(); };
        const Result<void> walked = walk.run(work.fd.get());
        if (!walked && m_changes.complete)
            return walked.error();
        if (walked && m_task.action == FileAction::Changes)
            addDeleted();
        std::sort(m_changes.files.begin(), m_changes.files.end(),
                  [](const FileChange &a, const FileChange &b) { return a.path < b.path; });
        return std::move(m_changes);
    }

private:
    Result<bool> visit(const Found &found)
    {
        if (Clock().steady() > m_deadline) {
            m_changes.complete = false;
            return Error();
        }
        const std::string path = pathIn(workFolder, found.path);
        Synced *synced = m_ledger.synced(path);
        if (synced && synced->isBaseline)
            return false;
        if (found.kind() == EntryKind::Folder)
            return isWithin(path, m_task.paths[0]) || isWithin(m_task.paths[0], path);
        if (found.kind() == EntryKind::Other || !isWithin(path, m_task.paths[0]))
            return false;
        if (synced && synced->kind == EntryKind::Folder)
            synced = nullptr;
        if (synced)
            synced->wasSeen = true;
        if (!synced || !synced->describes(found))
            add(path, synced, &found);
        return false;
    }

    void addDeleted()
    {
        for (const std::string_view path : m_ledger.unseenIn(workFolder)) {
            const Synced *synced = m_ledger.synced(path);
            // One that is there all the same lies in a folder that the walk leaves out.
            FileStatus status = {};
            if (synced->kind != EntryKind::Folder && !synced->isBaseline && isWithin(path, m_task.paths[0])
                && (lstat(std::string(path).c_str(), &status) < 0 || S_ISDIR(status.st_mode)))
                add(path, synced, nullptr);
        }
    }

    void add(std::string_view path, const Synced *before, const Found *after)
    {
        FileChange change{.path = shownPath(path.substr(workFolder.size() + 1)),
                          .status = !before ? ChangeStatus::Added
                                    : after ? ChangeStatus::Modified
                                            : ChangeStatus::Deleted,
                          .unsaved = after && !m_ledger.isSaved(path, after->status),
                          .isLink = (after ? after->kind() : before->kind) == EntryKind::Link,
                          .bytes = after ? after->status.st_size : 0};
        ++m_changes.filesTotal;
        m_changes.unsavedTotal += change.unsaved ? 1 : 0;
        if (m_changes.files.size() == Changes::maxFiles || m_pathBytes > maxAnswerBytes / 4
            || (m_task.action == FileAction::Unsaved && !change.unsaved))
            return;
        if (before && after && before->mode != (after->status.st_mode & 0777U)) {
            change.oldMode = octal(before->mode);
            change.newMode = octal(after->status.st_mode);
        }
        if (m_task.withDiff)
            change.noDiff = addDiff(change, before, after);
        m_pathBytes += change.path.size();
        m_changes.files.push_back(std::move(change));
    }

    std::optional<NoDiff> addDiff(FileChange &change, const Synced *before, const Found *after)
    {
        if (before && before->isBinary)
            return NoDiff::Binary;
        if (change.bytes > maxDiffedBytes || (before && before->size > maxDiffedBytes) || Clock().steady() > m_deadline)
            return NoDiff::TooLarge;
        const Result<Content> now = after ? Content::of(*after) : Content();
        if (now && now->isBinary())
            return NoDiff::Binary;
        const std::optional<std::string> original = before ? m_ledger.textOf(*before) : std::string();
        if (!now || !original)
            return NoDiff::NoOriginal;

        const LineDiff diff = diffLines(*original, now->text().value_or(""));
        m_changes.additions += change.additions = diff.additions;
        m_changes.deletions += change.deletions = diff.deletions;
        if (diff.hunks.size() > maxDiffBytes || m_diffBytes + diff.hunks.size() > maxAnswerBytes)
            return NoDiff::TooLarge;
        if (!diff.hunks.empty()) {
            change.diff = concat("--- ", before ? "a/" + change.path : "/dev/null", "\n+++ ",
                                 after ? "b/" + change.path : "/dev/null", '\n', diff.hunks);
        }
        m_diffBytes += change.diff.size();
        return std::nullopt;
    }

    const FileTask &m_task;
    std::chrono::nanoseconds m_deadline;
    Ledger m_ledger;
    Changes m_changes;
    std::size_t m_pathBytes = 0;
    std::size_t m_diffBytes = 0;
};

} // namespace

Result<void> reportChanges(Work &work)
{
    TRY(work.begin());
    return work.out.end(toJson(TRY(Comparison(work.task).run())));
}

} // namespace vitrine::boxd
