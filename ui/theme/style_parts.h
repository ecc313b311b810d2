// How the style draws each kind of control.
#pragma once

#include "ui/theme/style.h"

#include <QStyleOption>

namespace vitrine::ui {

constexpr int controlHeight = 34;
constexpr int tabGap = 22;
constexpr int buttonIconGap = 7;
constexpr int headerMargin = 12;

void drawButton(QPainter &painter, const QStyleOptionButton &option, ButtonKind kind, const QVariant &picture);
void drawTab(QPainter &painter, const QStyleOptionTab &option);
void drawProgress(QPainter &painter, const QStyleOptionProgressBar &option);
void drawField(QPainter &painter, const QStyleOption &option, bool isRefused);
void drawDropDown(QPainter &painter, const QStyleOption &option);
void drawCheck(QPainter &painter, const QStyleOption &option);
void drawSlider(QPainter &painter, const QStyleOptionSlider &option, const QRect &handle);
void drawHeader(QPainter &painter, const QStyleOptionHeader &option);
void drawRow(QPainter &painter, const QStyleOption &option, bool viewHasFocus);
void drawBranch(QPainter &painter, const QStyleOption &option);

} // namespace vitrine::ui
