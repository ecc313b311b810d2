#include "ui/terminal/cell_painter.h"

#include "ui/theme/theme.h"

#include <QFontMetrics>
#include <QPainter>
#include <QTextLayout>

namespace vitrine::ui {
namespace {

constexpr int fontPixels = 13;
constexpr qsizetype maxShaped = 20'000;
constexpr QRgb highlight = 0xff34457a;
constexpr std::array<QRgb, 16> namedColors{0x2a2e37, 0xf0616d, 0x4cc283, 0xe2b24f, 0x6c9bff, 0xc685f2,
                                           0x4fc1cf, 0xc8ccd4, 0x6f7685, 0xff8891, 0x72dea3, 0xf5cd78,
                                           0x95b7ff, 0xdba9fb, 0x7fdce7, 0xffffff};

QColor colorOf(const Ink &ink, QRgb usual)
{
    if (ink.kind == Ink::Default)
        return usual;
    if (ink.kind == Ink::Rgb)
        return {ink.value[0], ink.value[1], ink.value[2]};
    const int index = ink.value[0];
    if (index < 16)
        return namedColors.at(index);
    if (const int grey = 8 + 10 * (index - 232); index >= 232)
        return {grey, grey, grey};
    const auto level = [index](int place) {
        const int step = (index - 16) / place % 6;
        return step == 0 ? 0 : 55 + 40 * step;
    };
    return {level(36), level(6), level(1)};
}

QColor textColor(const Pen &pen)
{
    return pen.reverse ? colorOf(pen.background, CellPainter::background)
                       : colorOf(pen.foreground, CellPainter::foreground);
}

QColor fillColor(const Pen &pen)
{
    return pen.reverse ? colorOf(pen.foreground, CellPainter::foreground)
                       : colorOf(pen.background, CellPainter::background);
}

std::size_t styleOf(const Pen &pen)
{
    return (pen.bold ? 1 : 0) + (pen.italic ? 2 : 0);
}

bool isAscii(const GridCell &cell)
{
    return cell.characters[0] < 0x80 && cell.characters[1] == 0;
}

} // namespace

CellPainter::CellPainter()
{
    for (std::size_t style = 0; style < m_fonts.size(); ++style) {
        QFont &made = m_fonts[style] = ui::font(Type::Code);
        made.setPixelSize(fontPixels);
        made.setBold(style % 2 == 1);
        made.setItalic(style >= 2);
        m_rawFonts[style] = QRawFont::fromFont(made);
    }
    const QFontMetrics metrics(m_fonts[0]);
    m_cell = QSize(metrics.horizontalAdvance('M'), metrics.height()).expandedTo({1, 1});
    m_ascent = metrics.ascent();
}

void CellPainter::beginFrame(std::chrono::milliseconds budget)
{
    m_budget.setRemainingTime(budget);
    m_isComplete = true;
}

void CellPainter::drawLine(QPainter &painter, QPoint origin, const GridLine &line, std::pair<int, int> selected)
{
    const auto span = [&](int from, int to) {
        return QRect(origin.x() + from * m_cell.width(), origin.y(), (to - from) * m_cell.width(), m_cell.height());
    };
    const auto forEachRun = [&line](const auto &draw) {
        const int length = int(line.cells.size());
        for (int from = 0, to = 0; from < length; from = to) {
            while (to < length && line.cells[to].pen == line.cells[from].pen)
                ++to;
            draw(from, to, line.cells[from].pen);
        }
    };
    forEachRun([&](int from, int to, const Pen &pen) {
        if (pen.reverse || pen.background.kind != Ink::Default)
            painter.fillRect(span(from, to), fillColor(pen));
    });
    if (selected.first < selected.second)
        painter.fillRect(span(selected.first, selected.second), highlight);
    forEachRun([&](int from, int to, const Pen &pen) {
        const QRect rect = span(from, to);
        const bool isSelected = from >= selected.first && to <= selected.second;
        const QColor ink = isSelected && pen.reverse ? QColor(foreground) : textColor(pen);
        drawRun(painter, rect.topLeft(), &line.cells[from], to - from, ink);
        if (pen.underline)
            painter.fillRect(rect.left(), rect.top() + m_ascent + 1, rect.width(), 1, ink);
        if (pen.strike)
            painter.fillRect(rect.left(), rect.center().y(), rect.width(), 1, ink);
    });
}

// ASCII needs no shaping, and goes out in one call.
void CellPainter::drawRun(QPainter &painter, QPoint origin, const GridCell *cells, int count, const QColor &ink)
{
    QString letters;
    QList<QPointF> positions;
    for (int index = 0; index < count; ++index) {
        const int left = index * m_cell.width();
        if (!isAscii(cells[index])) {
            drawText(painter, origin + QPoint(left, 0), cells[index], ink);
        } else if (cells[index].characters[0] > ' ') {
            letters += QChar(char16_t(cells[index].characters[0]));
            positions.emplace_back(left, m_ascent);
        }
    }
    if (letters.isEmpty())
        return;
    QGlyphRun run;
    run.setRawFont(m_rawFonts.at(styleOf(cells->pen)));
    run.setGlyphIndexes(run.rawFont().glyphIndexesForString(letters));
    run.setPositions(positions);
    painter.setPen(ink);
    painter.drawGlyphRun(origin, run);
}

void CellPainter::drawText(QPainter &painter, QPoint origin, const GridCell &cell, const QColor &ink)
{
    const QString key = QChar(char16_t('0' + styleOf(cell.pen))) + cell.text();
    auto shaped = m_shaped.find(key);
    if (shaped == m_shaped.end()) {
        if (m_budget.hasExpired()) {
            m_isComplete = false;
            return;
        }
        if (m_shaped.size() >= maxShaped)
            m_shaped.clear();
        QTextLayout layout(cell.text(), m_fonts.at(styleOf(cell.pen)));
        layout.beginLayout();
        QTextLine line = layout.createLine();
        line.setNumColumns(int(key.size()));
        // Another font may have the character, with a baseline and a width of its own.
        const qreal spare = cell.width * m_cell.width() - line.naturalTextWidth();
        line.setPosition({qreal(qMax(0, int(spare / 2))), qreal(m_ascent - qRound(line.ascent()))});
        layout.endLayout();
        shaped = m_shaped.insert(key, layout.glyphRuns());
    }
    painter.setPen(ink);
    for (const QGlyphRun &run : *shaped)
        painter.drawGlyphRun(origin, run);
}

} // namespace vitrine::ui
