// The full-text index of the steps' notes and commands.
#pragma once

#include "protocol/watch_types.h"

namespace vitrine {

class Database;

// Adds the oldest steps that the index lacks, `limit` at most. Says whether there may be more.
Result<bool> indexSteps(Database &database, int limit);

struct SearchHits
{
    std::vector<FoundBox> boxes;
    std::vector<FoundStep> steps; // each with only its id
};

// Blocking, and for any thread: it reads the file through a connection of its own.
Result<SearchHits> searchRecords(const std::string &path, std::string_view query, int limit);

} // namespace vitrine
