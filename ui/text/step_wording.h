// The words and colour that describe a step, and what a box's steps add up to.
#pragma once

#include "protocol/step_types.h"
#include "ui/theme/theme.h"

namespace vitrine::ui {

QString stepTitle(const Step &step);
// Its time, its duration and how it ended.
QString stepDetail(const Step &step);
Tone stepTone(const Step &step);

struct Finding
{
    Tone tone;
    QString title;
    QString detail;
};

// What the engine recorded since the last review was answered, as opposed to what the agent says. Steps: oldest first.
std::vector<Finding> findingsOf(const std::vector<Step> &steps);

} // namespace vitrine::ui
