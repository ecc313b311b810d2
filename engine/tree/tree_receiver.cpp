#include "tree/tree_receiver.h"

#include "core/text.h"

#include <cerrno>
#include <fcntl.h>

namespace vitrine {

TreeReceiver::TreeReceiver(UniqueFd top, TransferLimits limits)
    : m_top(std::move(top))
    , m_limits(limits)
{}

Result<void> TreeReceiver::take(const Record &record)
{
    if (record.type == RecordType::Data)
        return append(record.payload);
    if (record.type == RecordType::Skipped) {
        const std::size_t pathEnd = std::min(record.payload.find('\0'), record.payload.size());
        skip(record.payload.substr(0, pathEnd), record.payload.substr(std::min(pathEnd + 1, record.payload.size())));
        m_placement.reset();
        return std::exchange(m_awaitedBytes, 0) > 0 ? Result<void>() : count(0);
    }
    if (m_awaitedBytes > 0)
        return brokenStream(concat(inQuotes(m_entry.path), " is cut short"));
    if (record.type == RecordType::Entry)
        return begin(TRY(record.entry()));
    return record.type == RecordType::End ? Result<void>() : brokenStream("a record is out of place");
}

Result<void> TreeReceiver::count(std::int64_t bytes)
{
    m_bytes += std::min(bytes, m_limits.bytes() + 1);
    return m_limits.check(m_bytes, ++m_entries);
}

Result<Found> TreeReceiver::find(const std::string &path)
{
    if (m_awaitedBytes > 0 && m_placement)
        return brokenStream(concat(inQuotes(m_entry.path), " is cut short"));
    const std::string_view name = lastNameOf(path);
    const std::string_view parentPath = std::string_view(path).substr(0, path.size() - name.size());
    if (m_top && (!m_parent || parentPath != m_parentPath)) {
        m_parent.reset();
        m_parentPath = parentPath;
        Result<UniqueFd> parent = openWithoutLinks(m_top.get(), (m_parentPath + '.').c_str(), O_PATH | O_DIRECTORY);
        const int code = parent ? 0 : parent.error().systemCode;
        if (parent)
            m_parent = parent.take();
        else if (code != ENOENT && code != ENOTDIR && code != ELOOP)
            return parent.error();
    }
    Found found{path, m_parent.get(), name.data()};
    if (m_parent && fstatat(found.folder, found.name, &found.status, AT_SYMLINK_NOFOLLOW) < 0 && errno != ENOENT)
        return reasonOf(errno);
    return found;
}

Result<void> TreeReceiver::begin(Entry entry)
{
    if (entry.kind == EntryKind::Other || entry.kind == EntryKind::Gone
        || (entry.kind != EntryKind::File && entry.size != 0))
        return brokenStream(concat(inQuotes(entry.path), " is neither a file, a folder nor a link"));
    TRY(count(entry.size));
    m_entry = std::move(entry);
    m_awaitedBytes = m_entry.size;
    // Naming the folder has said it all.
    if (!m_skippedFolder.empty() && isWithin(m_entry.path, m_skippedFolder))
        return {};
    if (const Result<void> prepared = prepare(); !prepared)
        return giveUp(prepared.error());
    return m_awaitedBytes == 0 ? finish() : Result<void>();
}

Result<void> TreeReceiver::prepare()
{
    TRY(admit(m_entry));
    m_place = TRY(find(m_entry.path));
    const Placement::Manner manner = TRY(mannerFor(m_entry, m_place));
    if (m_place.folder < 0 && !manner.onlyCompares)
        return invalidArgument("Its folder is missing, or is a link");
    m_placement.emplace(m_place, m_entry, manner);
    return {};
}

Result<void> TreeReceiver::append(std::string_view bytes)
{
    if (bytes.empty() || std::int64_t(bytes.size()) > m_awaitedBytes)
        return brokenStream("it holds data that belongs to no file");
    m_awaitedBytes -= std::int64_t(bytes.size());
    if (!m_placement)
        return {};
    sawData(bytes);
    if (const Result<void> appended = m_placement->append(bytes); !appended)
        return giveUp(appended.error());
    return m_awaitedBytes == 0 ? finish() : Result<void>();
}

Result<void> TreeReceiver::finish()
{
    const Result<Outcome> outcome = m_placement->finish();
    if (!outcome)
        return giveUp(outcome.error());
    const FileStatus status = m_placement->status();
    m_placement.reset();
    return placed(m_entry, *outcome, status);
}

Result<void> TreeReceiver::giveUp(const Error &reason)
{
    m_placement.reset();
    if (reason.code == ErrorCode::NoCapacity || reason.systemCode == EIO || reason.systemCode == EROFS)
        return systemError(concat("write ", inQuotes(m_entry.path)), reason.systemCode);
    if (m_entry.kind == EntryKind::Folder)
        m_skippedFolder = m_entry.path;
    skip(m_entry.path, reason.message);
    return {};
}

} // namespace vitrine
