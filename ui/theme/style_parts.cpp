#include "ui/theme/style_parts.h"

#include "ui/theme/icons.h"
#include "ui/theme/painting.h"

#include <QPainter>
#include <QVariant>

#include <optional>

namespace vitrine::ui {
namespace {

bool hasKeyboardFocus(const QStyleOption &option)
{
    return option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
}

QRect iconPlace(int left, const QRect &line)
{
    return {left, line.top() + (line.height() - iconSize) / 2, iconSize, iconSize};
}

std::optional<Tone> fillOf(ButtonKind kind)
{
    switch (kind) {
    case ButtonKind::Primary:
        return Tone::Accent;
    case ButtonKind::Attention:
        return Tone::Attention;
    case ButtonKind::Danger:
        return Tone::Bad;
    default:
        return std::nullopt;
    }
}

void drawButtonLabel(QPainter &painter, const QStyleOptionButton &option, bool isLeft, Type type, Tone tone,
                     const QVariant &picture)
{
    QRect rect = option.rect.adjusted(isLeft ? 8 : 0, 0, isLeft ? -8 : 0, 0);
    if (!picture.isValid())
        return drawLine(painter, rect, option.text, type, tone, isLeft ? Qt::AlignLeft : Qt::AlignHCenter);
    const int width = iconSize + (option.text.isEmpty() ? 0 : buttonIconGap + textWidth(option.text, type));
    const int left = rect.left() + (isLeft ? 0 : qMax(0, rect.width() - width) / 2);
    drawIcon(painter, iconPlace(left, rect), Icon(picture.toInt()), tone);
    rect.setLeft(left + iconSize + buttonIconGap);
    if (!option.text.isEmpty())
        drawLine(painter, rect, option.text, type, tone);
}

} // namespace

void drawButton(QPainter &painter, const QStyleOptionButton &option, ButtonKind kind, const QVariant &picture)
{
    const bool enabled = option.state & QStyle::State_Enabled;
    const bool hovered = enabled && (option.state & QStyle::State_MouseOver);
    const bool pressed = option.state & QStyle::State_Sunken;
    const bool on = option.state & QStyle::State_On;
    const bool bare = kind == ButtonKind::Navigation || kind == ButtonKind::Quiet;
    const std::optional<Tone> filled = enabled ? fillOf(kind) : std::nullopt;

    QColor fill = color(on || pressed ? Tone::Selection : hovered ? Tone::Hover : Tone::Surface);
    Tone text = enabled ? Tone::Text : Tone::Neutral;
    if (filled) {
        fill = color(*filled).darker(pressed ? 118 : hovered ? 108 : 100);
        text = kind == ButtonKind::Attention ? Tone::OnAttention : Tone::OnAccent;
    } else if (bare && !on && !pressed) {
        // See-through, as it may lie on the window or on a card.
        fill = color(Tone::Text);
        fill.setAlpha(hovered ? 16 : 0);
        text = !enabled ? Tone::Neutral : hovered && kind == ButtonKind::Quiet ? Tone::Text : Tone::Muted;
    } else if (kind == ButtonKind::Quiet && on && enabled) {
        text = Tone::Accent;
    }
    drawPanel(painter, option.rect, controlRadius, fill,
              filled || bare ? QColor(Qt::transparent) : color(on ? Tone::Accent : Tone::Border));

    const bool navigates = kind == ButtonKind::Navigation;
    drawButtonLabel(painter, option, navigates,
                    !navigates ? Type::Medium
                    : on       ? Type::Strong
                               : Type::Body,
                    text, picture);

    if (hasKeyboardFocus(option) && filled)
        drawPanel(painter, option.rect.adjusted(2, 2, -2, -2), controlRadius - 2, Qt::transparent, color(text));
    else if (hasKeyboardFocus(option))
        drawFocusRing(painter, option.rect, controlRadius);
}

void drawTab(QPainter &painter, const QStyleOptionTab &option)
{
    const bool selected = option.state & QStyle::State_Selected;
    const bool lit = selected || (option.state & QStyle::State_MouseOver);
    const QRect body = option.rect.adjusted(0, 0, -tabGap, 0);
    drawLine(painter, body.adjusted(0, 0, 0, -4), QString(option.text).replace("&&", "&"),
             selected ? Type::Strong : Type::Body, lit ? Tone::Text : Tone::Muted, Qt::AlignHCenter);
    const int thickness = hasKeyboardFocus(option) ? 4 : 2;
    if (selected)
        painter.fillRect(body.left(), body.bottom() + 1 - thickness, body.width(), thickness, color(Tone::Accent));
}

void drawProgress(QPainter &painter, const QStyleOptionProgressBar &option)
{
    QRect bar(option.rect.left(), option.rect.center().y() - 2, option.rect.width(), 6);
    drawPanel(painter, bar, 3, color(Tone::Border));
    bar.setWidth(qMax(bar.height(), int(qint64(bar.width()) * option.progress / qMax(1, option.maximum))));
    drawPanel(painter, bar, 3, color(Tone::Accent));
}

void drawField(QPainter &painter, const QStyleOption &option, bool isRefused)
{
    const bool focused = option.state & QStyle::State_HasFocus;
    drawPanel(painter, option.rect, controlRadius,
              color(option.state & QStyle::State_Enabled ? Tone::Surface : Tone::Hover),
              color(isRefused ? Tone::Bad
                    : focused ? Tone::Accent
                              : Tone::Border),
              isRefused && focused ? 2 : 1);
}

void drawDropDown(QPainter &painter, const QStyleOption &option)
{
    drawField(painter, option, false);
    drawIcon(painter, iconPlace(option.rect.right() - iconSize - 8, option.rect), Icon::ChevronDown, Tone::Muted);
}

void drawCheck(QPainter &painter, const QStyleOption &option)
{
    const bool on = option.state & QStyle::State_On;
    const Tone mark = option.state & QStyle::State_Enabled ? Tone::Accent : Tone::Neutral;
    const QRect box = iconPlace(option.rect.center().x() - iconSize / 2 + 1, option.rect);
    drawPanel(painter, box, 4, color(on ? mark : Tone::Surface), color(on ? mark : Tone::Neutral));
    if (on)
        drawIcon(painter, box.adjusted(2, 2, -2, -2), Icon::Check, Tone::OnAccent);
    if (hasKeyboardFocus(option))
        drawPanel(painter, box.adjusted(-2, -2, 2, 2), 6, Qt::transparent, color(Tone::Accent));
}

void drawSlider(QPainter &painter, const QStyleOptionSlider &option, const QRect &handle)
{
    const Tone mark = option.state & QStyle::State_Enabled ? Tone::Accent : Tone::Neutral;
    const QRect knob = iconPlace(handle.center().x() - iconSize / 2 + 1, option.rect);
    QRect groove(option.rect.left() + 2, knob.center().y() - 1, option.rect.width() - 4, 4);
    drawPanel(painter, groove, 2, color(Tone::Border));
    groove.setRight(knob.center().x());
    drawPanel(painter, groove, 2, color(mark));
    drawPanel(painter, knob.adjusted(2, 2, -2, -2), 6, color(mark));
    if (hasKeyboardFocus(option))
        drawPanel(painter, knob, iconSize / 2, Qt::transparent, color(Tone::Text));
}

void drawHeader(QPainter &painter, const QStyleOptionHeader &option)
{
    painter.fillRect(option.rect, color(Tone::Surface));
    painter.fillRect(option.rect.left(), option.rect.bottom(), option.rect.width(), 1, color(Tone::Border));
    QRect text = option.rect.adjusted(headerMargin, 0, -headerMargin, 0);
    const bool isRight = option.textAlignment & Qt::AlignRight;
    drawLine(painter, text, option.text, Type::Section, Tone::Muted, isRight ? Qt::AlignRight : Qt::AlignLeft);
    if (option.sortIndicator == QStyleOptionHeader::None)
        return;
    const int width = qMin(text.width(), textWidth(option.text, Type::Section));
    const QRect arrow(isRight ? text.right() - width - 13 : text.left() + width + 1, text.top(), 12, text.height());
    drawIcon(painter, arrow, option.sortIndicator == QStyleOptionHeader::SortDown ? Icon::ChevronUp : Icon::ChevronDown,
             Tone::Muted);
}

void drawRow(QPainter &painter, const QStyleOption &option, bool viewHasFocus)
{
    const bool selected = option.state & QStyle::State_Selected;
    if (selected || (option.state & QStyle::State_MouseOver))
        painter.fillRect(option.rect, color(selected ? Tone::Selection : Tone::Hover));
    if (selected && viewHasFocus && option.rect.left() <= 0)
        painter.fillRect(0, option.rect.top(), 2, option.rect.height(), color(Tone::Accent));
}

void drawBranch(QPainter &painter, const QStyleOption &option)
{
    if (option.state & QStyle::State_Children)
        drawIcon(painter, iconPlace(option.rect.right() - iconSize + 4, option.rect),
                 option.state & QStyle::State_Open ? Icon::ChevronDown : Icon::ChevronRight, Tone::Muted);
}

} // namespace vitrine::ui
