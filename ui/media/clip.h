// A recording or a picture to show: one that a step has kept, or a file on this machine.
#pragma once

#include "protocol/step_types.h"

#include <QString>

namespace vitrine::ui {

struct Clip
{
    QString file; // if it is set, the next four are not
    std::string boxId;
    std::string stepId; // with the box, what a new link is asked for by; may be empty
    std::string mediaId;
    std::string url;
    bool isRecording = true;
    double durationSec = 0;
    QString name; // to save it under, without an extension
};

// Its recordings, then its pictures. Those that the person attached are among them.
std::vector<Clip> clipsOf(const std::string &boxId, const Step &step);
// Of all its recordings together. Absent if it has none.
std::optional<double> recordedSeconds(const Step &step);
// "0:06", "12:30", "1:02:03"
QString playTimeText(Millis time);

} // namespace vitrine::ui
