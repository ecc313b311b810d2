#include "protocol/file_stream.h"

#include "core/text.h"

namespace vitrine {
namespace {

constexpr std::size_t maxRecordBytes = 16 << 20;
constexpr std::size_t maxJsonValues = 50'000;
constexpr std::size_t entryHeaderBytes = 28;
constexpr std::size_t maxPathBytes = 4095;
// Small enough for the receiver to begin while the sender still reads.
constexpr std::size_t pieceBytes = 64 << 10;

void appendNumber(std::string &out, std::uint64_t number, unsigned bytes)
{
    while (bytes-- > 0)
        out += char(number >> (8 * bytes));
}

std::uint64_t numberIn(std::string_view bytes)
{
    std::uint64_t number = 0;
    for (const char byte : bytes)
        number = number << 8U | static_cast<unsigned char>(byte);
    return number;
}

bool staysBeneath(std::string_view path)
{
    for (std::size_t start = 0; start <= path.size();) {
        const std::string_view name = path.substr(start, path.find('/', start) - start);
        if (name.empty() || name == "." || name == "..")
            return false;
        start += name.size() + 1;
    }
    return true;
}

} // namespace

Result<Entry> Record::entry() const
{
    const std::size_t pathEnd = payload.find('\0', entryHeaderBytes);
    if (pathEnd == std::string_view::npos)
        return brokenStream("an entry is cut short");
    Entry entry{EntryKind(payload[0]),
                (payload[1] & 1) != 0,
                std::uint32_t(numberIn(payload.substr(2, 2))) & 0777U,
                std::int64_t(numberIn(payload.substr(4, 8))),
                std::int64_t(numberIn(payload.substr(12, 8))),
                numberIn(payload.substr(20, 8)),
                std::string(payload.substr(entryHeaderBytes, pathEnd - entryHeaderBytes)),
                std::string(payload.substr(pathEnd + 1)),
                (payload[1] & 2) != 0};
    if (std::string_view("fdlog").find(payload[0]) == std::string_view::npos || entry.size < 0
        || entry.path.size() > maxPathBytes || entry.target.size() > maxPathBytes
        || entry.target.find('\0') != std::string::npos)
        return brokenStream("an entry is not valid");
    if (!staysBeneath(entry.path))
        return brokenStream(concat("the path ", inQuotes(entry.path), " is not one inside the folder"));
    return entry;
}

Result<Json> Record::json() const
{
    std::size_t values = 0;
    bool isInString = false;
    for (std::size_t i = 0; i < payload.size(); ++i) {
        if (payload[i] == '\\')
            ++i;
        else if (payload[i] == '"')
            isInString = !isInString;
        else if (payload[i] == ',' && !isInString)
            ++values;
    }
    Result<Json> parsed = values > maxJsonValues ? Error() : Json::parse(payload);
    if (!parsed)
        return brokenStream("a record's JSON is not valid");
    return parsed;
}

// The text may be a box's, and so may the code: none is let through that speaks for the engine.
Error Record::failure() const
{
    const Result<Json> parsed = json();
    if (!parsed)
        return parsed.error();
    const Error sent = errorFromJson(*parsed);
    Error error{ErrorCode::Unavailable, oneLine(sent.message, 1000), oneLine(sent.hint, 1000)};
    for (const ErrorCode code : {ErrorCode::InvalidArgument, ErrorCode::NotFound, ErrorCode::Conflict,
                                 ErrorCode::TooLarge, ErrorCode::NoCapacity, ErrorCode::BoxStopped}) {
        if (sent.code == code)
            error.code = code;
    }
    return error;
}

void appendRecord(std::string &out, RecordType type, std::string_view payload)
{
    out += char(type);
    appendNumber(out, payload.size(), 4);
    out += payload;
}

Error brokenStream(std::string_view how)
{
    return invalidArgument(concat("The stream of files is broken: ", how, "."),
                           "Try again. If a box sent it, do not trust that box.");
}

Result<void> RecordReader::feed(std::string_view bytes, const Handler &handle)
{
    const bool continues = !m_pending.empty();
    if (continues)
        bytes = m_pending.append(bytes);
    while (bytes.size() >= recordHeaderBytes) {
        const std::size_t size = numberIn(bytes.substr(1, 4));
        if (m_ended || size > maxRecordBytes || std::string_view("HEDSRZX").find(bytes[0]) == std::string_view::npos)
            return brokenStream(m_ended ? "it goes on after its end" : "a record is not valid");
        if (bytes.size() - recordHeaderBytes < size)
            break;
        const Record record{RecordType(bytes[0]), bytes.substr(recordHeaderBytes, size)};
        m_ended = record.type == RecordType::End || record.type == RecordType::Failure;
        TRY(handle(record));
        bytes.remove_prefix(recordHeaderBytes + size);
    }
    if (continues)
        m_pending.erase(0, m_pending.size() - bytes.size());
    else
        m_pending = bytes;
    return {};
}

Result<void> RecordWriter::add(RecordType type, std::string_view payload)
{
    if (m_buffer.size() >= pieceBytes)
        TRY(flush());
    appendRecord(m_buffer, type, payload);
    return {};
}

Result<void> RecordWriter::add(RecordType type, const Entry &entry)
{
    std::string payload;
    payload.reserve(entryHeaderBytes + entry.path.size() + 1 + entry.target.size());
    payload += char(entry.kind);
    payload += char((entry.isAsSynced ? 1 : 0) | (entry.isSaved ? 2 : 0));
    appendNumber(payload, entry.mode, 2);
    appendNumber(payload, entry.size, 8);
    appendNumber(payload, entry.mtimeNs, 8);
    appendNumber(payload, entry.stamp, 8);
    return add(type, payload.append(entry.path).append(1, '\0').append(entry.target));
}

Result<void> RecordWriter::skipped(std::string_view path, std::string_view reason)
{
    return add(RecordType::Skipped, concat(path, '\0', reason));
}

Result<void> RecordWriter::end(const Json &summary)
{
    TRY(add(RecordType::End, summary.dump()));
    return flush();
}

Result<void> RecordWriter::flush()
{
    Result<void> sent = m_buffer.empty() ? Result<void>() : m_sink(m_buffer);
    m_buffer.clear();
    return sent;
}

} // namespace vitrine
