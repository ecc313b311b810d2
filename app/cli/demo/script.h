// What the demo does in its box: it finds a bug in a small shop, fixes it, and checks the fix in the browser.
#pragma once

#include "protocol/box_types.h"
#include "protocol/exec_types.h"
#include "protocol/review_types.h"

namespace vitrine::cli {

struct DemoStep
{
    ExecRequest request;      // without the box's id
    bool showsTheBug = false; // and so is meant to fail
};

StartRequest demoBox();
std::vector<DemoStep> demoSteps();
ReviewRequest demoReview();

} // namespace vitrine::cli
