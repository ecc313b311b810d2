// What the person draws on a picture: circles, arrows and numbered labels.
#pragma once

#include "core/fields.h"

#include <QImage>

#include <string>
#include <vector>

class QPainter;

namespace vitrine::ui {

enum class MarkKind { Circle, Arrow, Label };
EnumNames enumNames(MarkKind);

// In the picture's pixels. A circle fills the rectangle between the two points, and an arrow points at the second.
struct Mark
{
    MarkKind kind = MarkKind::Circle;
    int fromX = 0;
    int fromY = 0;
    int toX = 0;
    int toY = 0;
    std::string text;
    double zoom = 1; // how many of the picture's pixels made one of the window's, when it was drawn

    QPoint from() const { return {fromX, fromY}; }
    QPoint to() const { return {toX, toY}; }
    void describe(Fields &f);
};
using Marks = std::vector<Mark>;

// Both are within what the engine takes for one attachment.
constexpr std::size_t maxMarks = 100;
constexpr int maxLabelCharacters = 500;

// Marks are part of a picture that others see, so their colour does not follow the theme.
constexpr QRgb markColour = 0xe5484d;

// "1: …" for each mark that has words, numbered as in the picture.
std::vector<std::string> labelsOf(const Marks &marks);
// Where a mark's words go, so that they cover neither it nor the picture's edge.
QRect tagPlace(const Mark &mark, QSize tag, QSize picture);
// These two work on any thread.
void paintMarks(QPainter &painter, const Marks &marks, QSize picture);
QImage markedPicture(const QImage &frame, const Marks &marks);

} // namespace vitrine::ui
