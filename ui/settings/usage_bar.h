// A bar that shows what takes up how much room, with its legend.
#pragma once

#include "ui/theme/theme.h"

#include <QWidget>

#include <cstdint>
#include <vector>

namespace vitrine::ui {

class UsageBar : public QWidget
{
public:
    struct Part
    {
        QString label;
        std::int64_t bytes = 0;
        Tone tone = Tone::Neutral;
    };

    explicit UsageBar(QWidget *parent);

    void setParts(std::vector<Part> parts);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    std::vector<Part> m_parts;
};

} // namespace vitrine::ui
