#include "ui/theme/style.h"

#include "ui/theme/icons.h"
#include "ui/theme/painting.h"
#include "ui/theme/style_parts.h"

#include <QPainter>
#include <QStyleOption>
#include <QWidget>

namespace vitrine::ui {
namespace {

const char *const kindProperty = "buttonKind";

ButtonKind kindOf(const QWidget *widget)
{
    return widget ? ButtonKind(widget->property(kindProperty).toInt()) : ButtonKind::Plain;
}

bool isTable(const QWidget *widget)
{
    return widget && widget->inherits("QTreeView");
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
        drawField(*painter, *option, widget && widget->property(refusedProperty).toBool());
    else if (element == PE_IndicatorCheckBox || element == PE_IndicatorItemViewItemCheck)
        drawCheck(*painter, *option);
    else if (element == PE_IndicatorBranch)
        drawBranch(*painter, *option);
    else if (element == PE_PanelItemViewRow && isTable(widget))
        drawRow(*painter, *option, widget->hasFocus());
    else if (element != PE_PanelLineEdit && element != PE_FrameFocusRect && element != PE_PanelItemViewRow)
        QProxyStyle::drawPrimitive(element, option, painter, widget);
}

void Style::drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                        const QWidget *widget) const
{
    const auto *button = qstyleoption_cast<const QStyleOptionButton *>(option);
    const auto *tab = qstyleoption_cast<const QStyleOptionTab *>(option);
    const auto *progress = qstyleoption_cast<const QStyleOptionProgressBar *>(option);
    const auto *header = qstyleoption_cast<const QStyleOptionHeader *>(option);
    if (element == CE_PushButton && button)
        drawButton(*painter, *button, kindOf(widget), widget ? widget->property(buttonIconProperty) : QVariant());
    else if (element == CE_Header && header)
        drawHeader(*painter, *header);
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
    const auto *slider = qstyleoption_cast<const QStyleOptionSlider *>(option);
    if (control == CC_Slider && slider && slider->orientation == Qt::Horizontal)
        return drawSlider(*painter, *slider, subControlRect(control, option, SC_SliderHandle, widget));
    if (control == CC_ComboBox)
        return drawDropDown(*painter, *option);
    if (control != CC_ScrollBar)
        return QProxyStyle::drawComplexControl(control, option, painter, widget);
    QColor thumb = color(Tone::Neutral);
    thumb.setAlpha(option->state & (State_MouseOver | State_Sunken) ? 200 : 110);
    drawPanel(*painter, subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2), 3, thumb);
}

QRect Style::subControlRect(ComplexControl control, const QStyleOptionComplex *option, SubControl part,
                            const QWidget *widget) const
{
    if (control == CC_ComboBox && part == SC_ComboBoxEditField)
        return option->rect.adjusted(10, 1, -28, -1);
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
    if (const auto *button = qstyleoption_cast<const QStyleOptionButton *>(option); button && type == CT_PushButton) {
        if (button->icon.isNull())
            return {textWidth(button->text, Type::Medium) + 30, controlHeight};
        if (button->text.isEmpty())
            return {controlHeight, controlHeight};
        return {iconSize + buttonIconGap + textWidth(button->text, Type::Medium) + 26, controlHeight};
    }
    if (const auto *header = qstyleoption_cast<const QStyleOptionHeader *>(option); header && type == CT_HeaderSection)
        return {textWidth(header->text, Type::Section) + 2 * headerMargin, 30};
    if (type == CT_ComboBox)
        return {contents.width() + 44, controlHeight};
    if (type == CT_MenuItem && contents.height() > 8)
        return QProxyStyle::sizeFromContents(type, option, contents, widget).expandedTo({0, 28});
    if (const auto *tab = qstyleoption_cast<const QStyleOptionTab *>(option); tab && type == CT_TabBarTab)
        return {textWidth(QString(tab->text).replace("&&", "&"), Type::Strong) + tabGap, controlHeight + 2};
    if (type == CT_LineEdit)
        return {contents.width(), controlHeight};
    if (type == CT_ProgressBar)
        return {contents.width(), 10};
    return QProxyStyle::sizeFromContents(type, option, contents, widget);
}

int Style::pixelMetric(PixelMetric metric, const QStyleOption *option, const QWidget *widget) const
{
    if (metric == PM_TabBarTabHSpace) // or QTabBar cuts a title that is no wider in bold, as Chinese is, to make room
        return 0;
    if (metric == PM_ScrollBarExtent)
        return 10;
    if (metric == PM_IndicatorWidth || metric == PM_IndicatorHeight)
        return iconSize + 4; // with room for the focus ring
    if (metric == PM_SliderLength || metric == PM_SliderThickness)
        return iconSize;
    if (metric == PM_ToolTipLabelFrameWidth)
        return 6;
    return QProxyStyle::pixelMetric(metric, option, widget);
}

int Style::styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                     QStyleHintReturn *returned) const
{
    if (hint == SH_ItemView_ActivateItemOnSingleClick)
        return !isTable(widget);
    if (hint == SH_ComboBox_Popup)
        return 0;
    if (hint == SH_Slider_AbsoluteSetButtons)
        return Qt::LeftButton;
    return QProxyStyle::styleHint(hint, option, widget, returned);
}

} // namespace vitrine::ui
