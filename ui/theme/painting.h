// The few shapes that the style, the delegates and the cards are drawn from.
#pragma once

#include "ui/theme/theme.h"

#include <QRect>
#include <QStringList>

class QPainter;
class QPixmap;

namespace vitrine::ui {

constexpr int cardRadius = 11;
constexpr int controlRadius = 8;
constexpr int dotSize = 8;
constexpr int dotIndent = 16; // from a dot's left edge to its text

void drawPanel(QPainter &painter, const QRect &rect, int radius, const QColor &fill,
               const QColor &edge = Qt::transparent, int edgeWidth = 1);
void drawFocusRing(QPainter &painter, const QRect &rect, int radius);
// At the left of `line`, centred on its height.
void drawDot(QPainter &painter, const QRect &line, Tone tone);
// One line of plain text, shortened to fit and never drawn outside `rect`.
void drawLine(QPainter &painter, const QRect &rect, const QString &text, Type type, Tone tone,
              Qt::Alignment alignment = Qt::AlignLeft);
// A dot, a title and a small line beneath it, as in the sidebar and the steps. It is `entryHeight` high.
void drawEntry(QPainter &painter, const QRect &rect, Tone dot, const QString &title, const QString &detail);
constexpr int entryHeight = 34;

enum class Fit {
    Whole, // all of the picture, centred
    Cover  // all of the rectangle, from the picture's top
};
void drawPicture(QPainter &painter, const QRect &rect, const QPixmap &picture, Fit fit, int radius = 0);

// `text` broken into at most `maxLines`. The last holds all that is left, for drawLine() to shorten.
QStringList wrapText(const QString &text, Type type, int width, int maxLines);
int lineHeight(Type type);
int textWidth(const QString &text, Type type);

} // namespace vitrine::ui
