#include "ui/theme/style.h"

#include "ui/theme/painting.h"

#include <QPainter>
#include <QStyleOption>
#include <QWidget>

namespace vitrine::ui {
namespace {

constexpr int controlHeight = 34;
constexpr int tabGap = 22;
const char *const kindProperty = "buttonKind";

ButtonKind kindOf(const QWidget *widget)
{
    return widget ? ButtonKind(widget->property(kindProperty).toInt()) : ButtonKind::Plain;
}

bool hasKeyboardFocus(const QStyleOption &option)
{
    return option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
}

void drawButton(QPainter &painter, const QStyleOptionButton &option, ButtonKind kind)
{
    const bool enabled = option.state & QStyle::State_Enabled;
    const bool hovered = enabled && (option.state & QStyle::State_MouseOver);
    const bool pressed = option.state & QStyle::State_Sunken;
    const bool on = option.state & QStyle::State_On;
    const bool filled = enabled && (kind == ButtonKind::Primary || kind == ButtonKind::Attention);

    QColor fill = color(on || pressed ? Tone::Selection : hovered ? Tone::Hover : Tone::Surface);
    QColor edge = color(on ? Tone::Accent : Tone::Border);
    Tone text = enabled ? Tone::Text : Tone::Neutral;
    if (filled) {
        fill = color(kind == ButtonKind::Primary ? Tone::Accent : Tone::Attention)
                   .darker(pressed   ? 118
                           : hovered ? 108
                                     : 100);
        text = kind == ButtonKind::Primary ? Tone::OnAccent : Tone::OnAttention;
    }
    if (filled || kind == ButtonKind::Navigation)
        edge = Qt::transparent;
    drawPanel(painter, option.rect, controlRadius, fill, edge);

    if (kind == ButtonKind::Navigation)
        drawLine(painter, option.rect.adjusted(8, 0, -8, 0), option.text, on ? Type::Strong : Type::Body,
                 on ? Tone::Text : Tone::Muted);
    else
        drawLine(painter, option.rect, option.text, Type::Medium, text, Qt::AlignHCenter);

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
    drawLine(painter, body.adjusted(0, 0, 0, -4), option.text, selected ? Type::Strong : Type::Body,
             lit ? Tone::Text : Tone::Muted, Qt::AlignHCenter);
    const int thickness = hasKeyboardFocus(option) ? 4 : 2;
    if (selected)
        painter.fillRect(body.left(), body.bottom() + 1 - thickness, body.width(), thickness, color(Tone::Accent));
}

void drawProgress(QPainter &painter, const QStyleOptionProgressBar &option)
{
    QRect bar(option.rect.left(), option.rect.center().y() - 2, option.rect.width(), 6);
    drawPanel(painter, bar, 3, color(Tone::Border));
    bar.setWidth(qMax(bar.height(), bar.width() * option.progress / qMax(1, option.maximum)));
    drawPanel(painter, bar, 3, color(Tone::Accent));
}

void drawField(QPainter &painter, const QStyleOption &option)
{
    drawPanel(painter, option.rect, controlRadius, color(Tone::Surface),
              color(option.state & QStyle::State_HasFocus ? Tone::Accent : Tone::Border));
}

} // namespace

void setButtonKind(QWidget *button, ButtonKind kind)
{
    button->setProperty(kindProperty, int(kind));
    button->update();
}

Style::Style()
    : QProxyStyle("Fusion")
{}

void Style::polish(QWidget *widget)
{
    QProxyStyle::polish(widget);
    if (widget->inherits("QTabBar"))
        widget->setAttribute(Qt::WA_Hover);
    if (widget->inherits("QScrollBar"))
        widget->setAttribute(Qt::WA_OpaquePaintEvent, false); // only its thumb is drawn
}

void Style::drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                          const QWidget *widget) const
{
    const auto *frame = qstyleoption_cast<const QStyleOptionFrame *>(option);
    if (element == PE_PanelLineEdit && frame && frame->lineWidth > 0)
        drawField(*painter, *option);
    else if (element != PE_PanelLineEdit && element != PE_FrameFocusRect && element != PE_PanelItemViewRow)
        QProxyStyle::drawPrimitive(element, option, painter, widget);
}

void Style::drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                        const QWidget *widget) const
{
    const auto *button = qstyleoption_cast<const QStyleOptionButton *>(option);
    const auto *tab = qstyleoption_cast<const QStyleOptionTab *>(option);
    const auto *progress = qstyleoption_cast<const QStyleOptionProgressBar *>(option);
    if (element == CE_PushButton && button)
        drawButton(*painter, *button, kindOf(widget));
    else if (element == CE_TabBarTab && tab)
        drawTab(*painter, *tab);
    else if (element == CE_ProgressBar && progress)
        drawProgress(*painter, *progress);
    else
        QProxyStyle::drawControl(element, option, painter, widget);
}

void Style::drawComplexControl(ComplexControl control, const QStyleOptionComplex *option, QPainter *painter,
                               const QWidget *widget) const
{
    if (control != CC_ScrollBar)
        return QProxyStyle::drawComplexControl(control, option, painter, widget);
    QColor thumb = color(Tone::Neutral);
    thumb.setAlpha(option->state & (State_MouseOver | State_Sunken) ? 200 : 110);
    drawPanel(*painter, subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2), 3, thumb);
}

QRect Style::subControlRect(ComplexControl control, const QStyleOptionComplex *option, SubControl part,
                            const QWidget *widget) const
{
    const auto *bar = qstyleoption_cast<const QStyleOptionSlider *>(option);
    if (control != CC_ScrollBar || !bar)
        return QProxyStyle::subControlRect(control, option, part, widget);

    // A scroll bar without arrows.
    const bool across = bar->orientation == Qt::Horizontal;
    const int length = across ? bar->rect.width() : bar->rect.height();
    const qint64 total = qMax<qint64>(1, qint64(bar->maximum) - bar->minimum + bar->pageStep);
    const int thumb = qMin(length, qMax(32, int(qint64(length) * bar->pageStep / total)));
    const int start = sliderPositionFromValue(bar->minimum, bar->maximum, bar->sliderPosition, length - thumb);
    const auto span = [&](int from, int size) {
        return across ? QRect(from, 0, size, bar->rect.height()) : QRect(0, from, bar->rect.width(), size);
    };
    switch (part) {
    case SC_ScrollBarGroove:
        return span(0, length);
    case SC_ScrollBarSlider:
        return span(start, thumb);
    case SC_ScrollBarSubPage:
        return span(0, start);
    case SC_ScrollBarAddPage:
        return span(start + thumb, length - start - thumb);
    default:
        return {};
    }
}

QSize Style::sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &contents,
                              const QWidget *widget) const
{
    if (const auto *button = qstyleoption_cast<const QStyleOptionButton *>(option); button && type == CT_PushButton)
        return {textWidth(button->text, Type::Medium) + 30, controlHeight};
    if (const auto *tab = qstyleoption_cast<const QStyleOptionTab *>(option); tab && type == CT_TabBarTab)
        return {textWidth(tab->text, Type::Strong) + tabGap, controlHeight + 2};
    if (type == CT_LineEdit)
        return {contents.width(), controlHeight};
    if (type == CT_ProgressBar)
        return {contents.width(), 10};
    return QProxyStyle::sizeFromContents(type, option, contents, widget);
}

int Style::pixelMetric(PixelMetric metric, const QStyleOption *option, const QWidget *widget) const
{
    if (metric == PM_ScrollBarExtent)
        return 10;
    if (metric == PM_ToolTipLabelFrameWidth)
        return 6;
    return QProxyStyle::pixelMetric(metric, option, widget);
}

int Style::styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                     QStyleHintReturn *returned) const
{
    if (hint == SH_ItemView_ActivateItemOnSingleClick)
        return 1;
    return QProxyStyle::styleHint(hint, option, widget, returned);
}

} // namespace vitrine::ui
