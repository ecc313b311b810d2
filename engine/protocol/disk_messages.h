// What the engine, the keeper and boxd say to each other about snapshots' files and the use of the disk.
#pragma once

#include "protocol/keeper_messages.h"

namespace vitrine::keeper {

struct SavedBox
{
    std::int64_t rootBytes = 0;
    std::int64_t workBytes = 0;
    bool wasFrozen = false;
    bool hasReflinks = false;
    void describe(Fields &f);
};

// Copies the box's files into a snapshot's folder. After a failure there is no such folder.
struct SaveBox : AboutBox
{
    static constexpr std::string_view type = "saveBox";
    using Reply = SavedBox;
    std::string snapshot;
    int mergedLayers = 0;   // how many of the box's topmost layers go into the new one too
    bool isDurable = false; // the answer waits until a power cut can do no harm
    void describe(Fields &f);
};

// Deletes every file of a snapshot that is not named. Answered when they are gone.
struct SweepSnapshots
{
    static constexpr std::string_view type = "sweepSnapshots";
    using Reply = Empty;
    std::vector<std::string> keepWhole;
    std::vector<std::string> keepLayer;
    void describe(Fields &f);
};

struct BoxDisk : AboutBox
{
    std::int64_t bytes = 0;
    bool isOver = false;   // its limit
    bool isLocked = false; // it went on growing without room, so new commands may write no file
    void describe(Fields &f);
};

// Also a notice, whenever a box joins or leaves the list, its flags change, or `hostIsLow` does.
struct DiskNews
{
    static constexpr std::string_view type = "diskNews";
    bool hostIsLow = false;
    std::vector<BoxDisk> troubled; // those that are over or locked
    std::int64_t boxBytes = 0;     // of all boxes
    void describe(Fields &f);
};

// Sets the free space below which writers are stopped.
struct WatchDisk
{
    static constexpr std::string_view type = "watchDisk";
    using Reply = DiskNews;
    std::int64_t reserveBytes = 0;
    void describe(Fields &f);
};

// The box is measured anew if that could change whether `moreBytes` fit into it.
struct CheckDisk : AboutBox
{
    static constexpr std::string_view type = "checkDisk";
    using Reply = BoxDisk;
    std::int64_t moreBytes = 0;
    bool isToShow = false; // instead, it is measured anew if that is quick
    void describe(Fields &f);
};

} // namespace vitrine::keeper

namespace vitrine::boxd {

// From the keeper. Kills these children of boxd with all that is beneath them.
struct StopWriters
{
    static constexpr std::string_view type = "stopWriters";
    using Reply = Empty;
    std::vector<int> pids;
    void describe(Fields &f);
};

} // namespace vitrine::boxd
