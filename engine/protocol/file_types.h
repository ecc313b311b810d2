// Files in the API: syncing, pulling, fetching, and what has changed in a box.
#pragma once

#include "protocol/step_types.h"

namespace vitrine {

// A path as JSON can hold it: a byte that is not UTF-8, and a control character, is written as \xNN.
std::string shownPath(std::string_view path);

struct SkippedPath
{
    std::string path;
    std::string reason;
    void describe(Fields &f);
};

// The first few of any number of paths, so that a result stays small enough for a model.
struct PathList
{
    std::vector<std::string> first;
    std::int64_t total = 0;

    void add(std::string_view path);
    // Cuts a list that came from a box down to size.
    void bound();
};

struct SkipList
{
    std::vector<SkippedPath> first;
    std::int64_t total = 0;

    void add(std::string_view path, std::string_view reason);
    void add(const SkipList &other, std::string_view prefix = {});
    void describe(Fields &f);
};

// The arguments of sandbox_sync, which runs in the client.
struct SyncRequest
{
    std::string id;
    std::string localPath;
    std::string dest;
    std::vector<std::string> exclude;
    bool includeIgnored = false;
    bool prune = false;
    std::string baseline;
    bool dryRun = false;
    std::optional<int> maxMb;
    std::string note;
    void describe(Fields &f);
};

// What became of one upload.
struct AppliedSync : CarriesNotes
{
    std::string remotePath;
    PathList sent;
    std::int64_t sentBytes = 0;
    SkipList skipped;
    PathList pruned;
    PathList overwrote;
    void describe(Fields &f);
};

struct SyncResult : AppliedSync
{
    std::int64_t unchangedTotal = 0;
    PathList stale;
    bool dryRun = false;
    std::string baselinePath;
    std::string baselineCommit;
    void describe(Fields &f);
};

// The arguments of sandbox_pull, which runs in the client.
struct PullRequest
{
    std::string id;
    std::string path;
    std::string localPath;
    std::vector<std::string> exclude;
    int maxMb = 2048;
    std::string note;
    void describe(Fields &f);
};

struct PullResult : CarriesNotes
{
    std::string localPath;
    PathList written;
    PathList overwrote;
    std::int64_t writtenBytes = 0;
    std::int64_t unchangedTotal = 0;
    SkipList skipped;
    void describe(Fields &f);
};

// The four routes that a sync and a pull are made of.
struct ListDestRequest
{
    std::string id;
    std::string dest;
    std::string exclude;
    void describe(Fields &f);
};

struct ApplySyncRequest
{
    std::string id;
    std::string dest;
    bool dryRun = false;
    bool baseline = false;
    std::string note;
    void describe(Fields &f);
};

struct SendTreeRequest
{
    std::string id;
    std::string path;
    std::string exclude;
    std::optional<int> maxMb;
    std::string note;
    void describe(Fields &f);
};

struct FileRequest
{
    std::string id;
    std::string path;
    void describe(Fields &f);
};

// The first record of a file stream from a box.
struct StreamHead
{
    bool isFolder = false;
    std::int64_t bytes = 0;
    int maxSyncMb = 0;
    int maxSyncFiles = 0;
    void describe(Fields &f);
};

struct PutRequest : FileRequest
{
    std::string mode;
    void describe(Fields &f);
};

struct PutResult : CarriesNotes
{
    std::string path;
    std::int64_t bytes = 0;
    void describe(Fields &f);
};

struct GetRequest
{
    std::string id;
    std::string path;
    std::vector<std::string> paths;
    std::string note;
    void describe(Fields &f);
};

struct GetResult : CarriesNotes
{
    std::string url;
    Timestamp expiresAt;
    std::string contentType;
    std::int64_t bytes = 0;
    SkipList skipped;
    std::string hint;
    void describe(Fields &f);
};

enum class ChangeStatus { Added, Modified, Deleted };
enum class NoDiff { Binary, TooLarge, NoOriginal };
EnumNames enumNames(ChangeStatus);
EnumNames enumNames(NoDiff);

struct ChangesRequest
{
    std::string id;
    std::string path;
    bool diff = true;
    void describe(Fields &f);
};

struct FileChange
{
    std::string path; // from /work
    ChangeStatus status = ChangeStatus::Added;
    bool unsaved = false;
    bool isLink = false;
    std::int64_t bytes = 0;
    std::string oldMode; // both in octal, and only when they differ
    std::string newMode;
    int additions = 0;
    int deletions = 0;
    std::string diff;
    std::optional<NoDiff> noDiff;
    void describe(Fields &f);
};

struct Changes : CarriesNotes
{
    static constexpr std::size_t maxFiles = 2000;

    std::vector<FileChange> files;
    std::int64_t filesTotal = 0;
    std::int64_t unsavedTotal = 0;
    std::int64_t additions = 0;
    std::int64_t deletions = 0;
    bool complete = true;
    void describe(Fields &f);
};

} // namespace vitrine
