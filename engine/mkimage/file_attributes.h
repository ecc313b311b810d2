// Gives an unpacked file the owner, mode, extended attributes and time of its entry, as far as a box can have them.
#pragma once

#include "core/result.h"

#include <ctime>

struct archive_entry;

namespace vitrine {

// For an open file or folder.
Result<void> setAttributes(int file, archive_entry *entry);
// For a link or a pipe, which cannot be opened.
Result<void> setAttributes(int folder, const char *name, archive_entry *entry);
timespec modificationTime(archive_entry *entry);

// The value of security.capability without what a box lacks, since the kernel refuses to run a program that asks for
// more. Empty if nothing is left.
std::string capabilitiesForBox(std::string_view attribute);

} // namespace vitrine
