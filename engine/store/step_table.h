// Stored steps and their media.
#pragma once

#include "protocol/step_types.h"

namespace vitrine {

class Database;

// Steps come back without their media, and media without their URLs.

std::string stepIdOf(std::int64_t seq);
std::optional<std::int64_t> seqOf(std::string_view stepId);
Result<bool> isStepOfBox(Database &database, const std::string &boxId, const std::string &stepId);

// Gives the step its id.
Result<void> insertStep(Database &database, const std::string &boxId, Step &step);
// Stores how it ended, and its job's id.
Result<void> updateStep(Database &database, const Step &step);
// Newest first, starting below the step `before` if that is given.
Result<std::vector<Step>> latestSteps(Database &database, const std::string &boxId, const std::string &before,
                                      int limit, bool onlyWithMedia = false);
// Appends to `lost`, unless that already says it.
Result<void> addLoss(Database &database, const std::string &stepId, std::string_view sentence);
Result<std::optional<Step>> findStep(Database &database, const std::string &stepId);
Result<std::optional<Step>> findStepOfJob(Database &database, const std::string &boxId, const std::string &jobId);
Result<std::vector<Step>> runningSteps(Database &database, const std::string &boxId);

// The step then has its `tests`.
Result<void> saveComparison(Database &database, const std::string &boxId, const std::string &jobId,
                            const BaselineReport &report);
Result<std::optional<BaselineReport>> findComparison(Database &database, const std::string &boxId,
                                                     const std::string &jobId);

Result<void> insertMedia(Database &database, const std::string &stepId, const Media &media, Timestamp at);
Result<std::vector<Media>> mediaOfStep(Database &database, const std::string &stepId);
Result<std::optional<Media>> findMedia(Database &database, const std::string &mediaId);

Result<std::optional<Step>> lastComparedStep(Database &database, const std::string &boxId, Timestamp until);
// Of the steps that began in that time, newest first.
Result<std::vector<Media>> recordingsBetween(Database &database, const std::string &boxId, Timestamp after,
                                             Timestamp until, int limit);

} // namespace vitrine
