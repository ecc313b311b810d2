// sandbox_shot: pictures of a box's screen, and the agent's own recordings.
#pragma once

#include "api/binder.h"
#include "protocol/screen_types.h"

namespace vitrine {

using ShotDone = Done<Illustrated<ShotResult>>;

void shoot(Services &services, const Call &call, const ShotRequest &request, const ShotDone &done);

// Makes a step of the picture, and completes `result` with its URL, its size and, over MCP, a copy for the model.
// `clickAdvice` ends the note on a copy that had to be scaled down.
void keepShot(Services &services, const Call &call, const BoxPtr &box, Step step, Screenshot screenshot,
              ShotResult result, const ShotDone &done, std::string clickAdvice = {});

} // namespace vitrine
