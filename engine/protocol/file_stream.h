// The file stream, in which trees travel between a client and a box. docs/files.md describes its bytes.
#pragma once

#include "core/json.h"

namespace vitrine {

constexpr std::string_view fileStreamType = "application/vnd.vitrine.files";

enum class RecordType : char {
    Head = 'H',    // JSON
    Entry = 'E',   // a file's is followed by Data records that add up to its size
    Data = 'D',    // a piece of a file
    Skipped = 'S', // a path, a NUL and a reason; it drops a file whose data is not complete
    Remove = 'R',  // an entry
    End = 'Z',     // JSON
    Failure = 'X', // an error as JSON, instead of End
};

enum class EntryKind : char {
    File = 'f',
    Folder = 'd',
    Link = 'l',
    Other = 'o', // a socket, a pipe or a device
    Gone = 'g',  // it was synced, and is no longer in the box
};

struct Entry
{
    EntryKind kind = EntryKind::File;
    bool isAsSynced = false; // from a box: it has not changed since a sync put it there
    std::uint32_t mode = 0;
    std::int64_t size = 0;
    std::int64_t mtimeNs = 0;
    std::uint64_t stamp = 0; // changes whenever the file does; only its maker knows how. 0 matches nothing
    std::string path;
    std::string target;
    bool isSaved = false; // from a box: it has not changed since it was last taken home
};

struct Record
{
    RecordType type = RecordType::End;
    std::string_view payload;

    // Fails unless the path is relative and has no empty, "." or ".." part.
    Result<Entry> entry() const;
    // Fails for one with so many values that parsing it would take far more memory than its bytes.
    Result<Json> json() const;
    Error failure() const;
};

constexpr std::size_t recordHeaderBytes = 5;
constexpr std::size_t dataRecordBytes = 256 << 10;

void appendRecord(std::string &out, RecordType type, std::string_view payload);
Error brokenStream(std::string_view how);

// Cuts bytes that arrive in any pieces into records. They may come from a box, so no size is believed.
class RecordReader
{
public:
    using Handler = std::function<Result<void>(const Record &)>;

    // After an error the stream is useless. A record that follows End or Failure is one.
    Result<void> feed(std::string_view bytes, const Handler &handle);
    bool hasEnded() const { return m_ended; }

private:
    std::string m_pending;
    bool m_ended = false;
};

// Gathers records into large pieces. The last record always waits for flush().
class RecordWriter
{
public:
    using Sink = std::function<Result<void>(std::string_view)>;

    explicit RecordWriter(Sink sink)
        : m_sink(std::move(sink))
    {}

    Result<void> add(RecordType type, std::string_view payload);
    Result<void> add(RecordType type, const Entry &entry);
    Result<void> skipped(std::string_view path, std::string_view reason);
    Result<void> end(const Json &summary = Json::object());
    Result<void> flush();

private:
    Sink m_sink;
    std::string m_buffer;
};

} // namespace vitrine
