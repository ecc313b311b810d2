// Pictures of web pages, taken inside a box by the script in resources/browser.
#pragma once

#include "boxes/boxes.h"
#include "core/cancellation.h"
#include "core/workers.h"
#include "screen/browser/page_job.h"

namespace vitrine {

// Runs the script as a job that is no step. The job is stopped when the caller leaves, and, since a tab is on the
// screen, when the person takes the box from an agent that is waiting for one.
void shootPage(Boxes &boxes, Workers &workers, const BoxPtr &box, const PageOrder &order, Actor actor,
               const Cancellation &cancellation, const Done<PageShot> &done);

} // namespace vitrine
