// sandbox_shot with the targets "url" and "tab".
#pragma once

#include "api/shots.h"

namespace vitrine {

// `step` is added once there is a picture.
void shootInBrowser(Services &services, const Call &call, const BoxPtr &box, const ShotRequest &request, Step step,
                    const ShotDone &done);

} // namespace vitrine
