// Fusion, with flat, rounded controls in the theme's colours.
#pragma once

#include <QProxyStyle>

namespace vitrine::ui {

enum class ButtonKind { Plain, Primary, Attention, Navigation, Quiet, Danger };
void setButtonKind(QWidget *button, ButtonKind kind);

// Properties of a widget that the style reads: a button's int(Icon), and whether a field's text was refused.
constexpr const char *buttonIconProperty = "buttonIcon";
constexpr const char *refusedProperty = "refused";

class Style : public QProxyStyle
{
public:
    Style();

    using QProxyStyle::polish;
    void polish(QWidget *widget) override;
    void drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                       const QWidget *widget) const override;
    void drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                     const QWidget *widget) const override;
    void drawComplexControl(ComplexControl control, const QStyleOptionComplex *option, QPainter *painter,
                            const QWidget *widget) const override;
    QRect subControlRect(ComplexControl control, const QStyleOptionComplex *option, SubControl part,
                         const QWidget *widget) const override;
    QSize sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &contents,
                           const QWidget *widget) const override;
    int pixelMetric(PixelMetric metric, const QStyleOption *option, const QWidget *widget) const override;
    int styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                  QStyleHintReturn *returned) const override;
};

} // namespace vitrine::ui
