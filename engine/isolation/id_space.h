// Subordinate ids, and the user namespace in which one process can act for all of them.
//
// In that namespace id 0 is the user, and ids 1 to 65,536 are the user's subordinate ids. A box gets the first 65,535
// of them as its ids 0 to 65,534, and screens run under the last one.
#pragma once

#include "core/result.h"

#include <cstdint>

namespace vitrine {

constexpr std::uint32_t subordinateIdCount = 65536;
constexpr std::uint32_t boxRootId = 1;
constexpr std::uint32_t boxIdCount = subordinateIdCount - 1;
constexpr std::uint32_t screenId = subordinateIdCount;

// The host's ids that a box's root has.
struct SubordinateIds
{
    std::uint32_t firstUid = 0;
    std::uint32_t firstGid = 0;
};

// The start of the first range of at least 65,536 ids that `table`, the text of /etc/subuid or /etc/subgid, gives to
// this user, by name or by number.
std::optional<std::uint32_t> findSubordinateRange(std::string_view table, std::string_view user, std::uint32_t uid);
// This user's. Root, who needs no entry, gets a fixed range if it has none. The error's hint is the cure.
Result<SubordinateIds> subordinateIds();

// Moves this process, which must have one thread, into a new such namespace, where it is root with every capability.
// The error's hint is the cure.
Result<void> enterIdSpace(const SubordinateIds &ids);

// Whether the kernel gives this user a user namespace, and privileges in it. Leaves this process in one without ids.
Result<void> tryUserNamespace();

// Moves this process into the namespace that an earlier keeper made, by way of one of its sandboxes.
Result<void> rejoinIdSpace(int sandboxPid, bool hasBoxIds);

// Gives the new user namespace of a child, made from inside the one above, a box's ids.
Result<void> mapBoxIds(int pid);

} // namespace vitrine
