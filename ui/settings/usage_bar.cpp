#include "ui/settings/usage_bar.h"

#include "ui/text/sizes.h"
#include "ui/text/tr.h"
#include "ui/theme/painting.h"

#include <QPainter>

namespace vitrine::ui {
namespace {

constexpr int barHeight = 10;
constexpr int legendTop = barHeight + 14;
constexpr int partGap = 2;

} // namespace

UsageBar::UsageBar(QWidget *parent)
    : QWidget(parent)
{
    setObjectName("usage");
    setFixedHeight(legendTop + entryHeight);
}

void UsageBar::setParts(std::vector<Part> parts)
{
    m_parts = std::move(parts);
    QStringList spoken;
    for (const Part &part : m_parts)
        spoken << Tr::tr("%1: %2").arg(part.label, bytesText(part.bytes));
    setAccessibleName(spoken.join('\n'));
    update();
}

void UsageBar::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    double total = 0;
    int filled = 0;
    for (const Part &part : m_parts) {
        total += double(qMax<std::int64_t>(0, part.bytes));
        filled += part.bytes > 0 ? 1 : 0;
    }
    if (filled == 0)
        drawPanel(painter, {0, 0, width(), barHeight}, 3, color(Tone::Border));

    // However small a part is, it gets a sliver.
    constexpr int sliver = 4;
    const int shared = width() + partGap - filled * (sliver + partGap);
    const int column = width() / qMax(1, int(m_parts.size()));
    int left = 0;
    for (std::size_t index = 0; index < m_parts.size(); ++index) {
        const Part &part = m_parts[index];
        drawEntry(painter, {int(index) * column, legendTop, column - 8, entryHeight}, part.tone, bytesText(part.bytes),
                  part.label);
        if (part.bytes <= 0)
            continue;
        const int length = sliver + int(shared * (double(part.bytes) / total));
        drawPanel(painter, {left, 0, length, barHeight}, 2, color(part.tone));
        left += length + partGap;
    }
}

} // namespace vitrine::ui
