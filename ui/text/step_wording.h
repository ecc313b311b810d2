// The words and colour that describe a step.
#pragma once

#include "protocol/step_types.h"
#include "ui/theme/theme.h"

namespace vitrine::ui {

QString stepTitle(const Step &step);
// Its time, its duration and how it ended.
QString stepDetail(const Step &step);
Tone stepTone(const Step &step);
// In a few words; empty if the comparison says nothing.
QString testsText(const TestVerdict &tests);
// Whether its summary is something that the agent or the person said.
bool isSpeech(const Step &step);

} // namespace vitrine::ui
