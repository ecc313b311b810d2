// What the engine itself saw of an agent's work, as opposed to what the agent says of it.
#pragma once

#include "protocol/review_types.h"
#include "ui/theme/theme.h"

#include <functional>

class QWidget;

namespace vitrine::ui {

struct Finding
{
    enum Topic { Tests, Commands, Changes, Network };

    Topic topic;
    Tone tone;
    QString title;
    QString detail;

    bool operator==(const Finding &other) const = default;
};

// `steps` is oldest first. Commands are counted from the person's last answer.
std::vector<Finding> findingsOf(const Observed &observed, const std::vector<Step> &steps);
// Each row is a button that asks for its evidence.
QWidget *findingRows(const std::vector<Finding> &findings, const std::function<void(Finding::Topic)> &open,
                     QWidget *parent);

} // namespace vitrine::ui
