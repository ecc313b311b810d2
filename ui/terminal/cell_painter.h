// Draws a terminal's cells. It is dark in both themes, since that is what programs choose their colours for.
#pragma once

#include "ui/terminal/grid.h"

#include <QColor>
#include <QDeadlineTimer>
#include <QFont>
#include <QGlyphRun>
#include <QHash>
#include <QRawFont>

class QPainter;

namespace vitrine::ui {

class CellPainter
{
public:
    static constexpr QRgb background = 0xff111317;
    static constexpr QRgb foreground = 0xffdfe2e8;

    CellPainter();

    QSize cellSize() const { return m_cell; }
    const QFont &font() const { return m_fonts[0]; }

    // Shaping a character for the first time is slow, so those that come after `budget` wait for the next frame.
    void beginFrame(std::chrono::milliseconds budget);
    bool isFrameComplete() const { return m_isComplete; }
    // The columns from `selected.first` to before `selected.second` are highlighted.
    void drawLine(QPainter &painter, QPoint origin, const GridLine &line, std::pair<int, int> selected);
    void drawText(QPainter &painter, QPoint origin, const GridCell &cell, const QColor &ink);

private:
    void drawRun(QPainter &painter, QPoint origin, const GridCell *cells, int count, const QColor &ink);

    std::array<QFont, 4> m_fonts; // plain, bold, italic, both
    std::array<QRawFont, 4> m_rawFonts;
    QSize m_cell;
    int m_ascent = 0;
    QHash<QString, QList<QGlyphRun>> m_shaped;
    QDeadlineTimer m_budget;
    bool m_isComplete = true;
};

} // namespace vitrine::ui
