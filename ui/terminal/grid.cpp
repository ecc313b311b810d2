#include "ui/terminal/grid.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace vitrine::ui {
namespace {

constexpr std::size_t maxHistoryLines = 10'000;
constexpr std::size_t maxHistoryCells = 1'000'000;

void extend(GridLine &line, int length)
{
    if (std::ssize(line.cells) < length)
        line.cells.resize(length);
}

// Half of a wide character is nothing, so one that lies across this boundary goes.
void cutAt(GridLine &line, int column)
{
    if (column <= 0 || column >= std::ssize(line.cells) || line.cells[column].width != 0)
        return;
    line.cells[column - 1] = line.cells[column] = GridCell{.pen = line.cells[column].pen};
}

// Breaks lines to a new width, and follows one position through that.
struct Rewrap
{
    int width = 0;
    std::vector<GridLine> lines{1};
    QPoint cursor;

    void add(GridLine line, int cursorColumn)
    {
        if (!line.wraps && cursorColumn < 0 && lines.back().cells.empty() && std::ssize(line.cells) <= width) {
            lines.back() = std::move(line);
            lines.emplace_back();
            return;
        }
        extend(line, cursorColumn + 1);
        for (int column = 0; column < std::ssize(line.cells); ++column) {
            const GridCell &cell = line.cells[column];
            if (std::ssize(lines.back().cells) + cell.width > width) {
                lines.back().wraps = true;
                lines.emplace_back();
            }
            if (column == cursorColumn)
                cursor = {int(lines.back().cells.size()), int(lines.size()) - 1};
            lines.back().cells.push_back(cell);
        }
        if (!line.wraps)
            lines.emplace_back();
    }
};

bool isBlank(const GridLine &line)
{
    return std::all_of(line.cells.begin(), line.cells.end(), [](const GridCell &cell) { return !cell.characters[0]; });
}

} // namespace

QString GridCell::text() const
{
    if (characters[0] == 0)
        return width == 0 ? QString() : QStringLiteral(" ");
    return QString::fromUcs4(characters.data(),
                             std::find(characters.begin(), characters.end(), 0) - characters.begin());
}

Grid::Grid(QSize size)
    : m_size(size)
    , m_main(size.height())
    , m_alternate(size.height())
{}

const GridLine &Grid::line(qint64 number) const
{
    static const GridLine none;
    if (number < firstLine() || number >= topLine() + m_size.height())
        return none;
    return number < topLine() ? m_history[number - m_forgotten]
                              : (m_isAlternate ? m_alternate : m_main)[number - topLine()];
}

QString Grid::text(GridPlace from, GridPlace to) const
{
    QString text;
    for (qint64 number = qMax(from.line, firstLine()); number <= qMin(to.line, topLine() + m_size.height()); ++number) {
        const GridLine &read = line(number);
        const qsizetype start = text.size();
        const int end = qMin(number == to.line ? to.column : m_size.width(), int(read.cells.size()));
        for (int column = number == from.line ? qMax(0, from.column) : 0; column < end; ++column)
            text += read.cells[column].text();
        if (read.wraps)
            continue;
        while (text.size() > start && text.endsWith(' '))
            text.chop(1);
        if (number != to.line)
            text += '\n';
    }
    return text;
}

void Grid::put(QPoint at, const GridCell &cell)
{
    const int end = at.x() + cell.width;
    if (cell.width == 0 || at.x() < 0 || end > m_size.width() || at.y() < 0 || at.y() >= m_size.height())
        return;
    GridLine &line = screen()[at.y()];
    cutAt(line, at.x());
    cutAt(line, end);
    extend(line, end);
    line.cells[at.x()] = cell;
    if (cell.width == 2)
        line.cells[at.x() + 1] = GridCell{.pen = cell.pen, .width = 0};
}

void Grid::markWrapped(int row)
{
    if (row >= 0 && row < m_size.height())
        screen()[row].wraps = true;
}

void Grid::erase(QRect area, Ink background)
{
    if (!area.isValid())
        return;
    area &= QRect({}, m_size);
    const int end = area.right() + 1;
    for (int row = area.top(); row <= area.bottom(); ++row) {
        GridLine &line = screen()[row];
        cutAt(line, area.left());
        cutAt(line, end);
        line.wraps = line.wraps && end < m_size.width();
        if (background == Ink() && end >= std::ssize(line.cells)) {
            line.cells.resize(qMin(line.cells.size(), std::size_t(area.left())));
        } else {
            extend(line, end);
            std::fill(line.cells.begin() + area.left(), line.cells.begin() + end,
                      GridCell{.pen = {.background = background}});
        }
    }
}

void Grid::scroll(QRect area, QPoint by, Ink background)
{
    if (!area.isValid() || (area &= QRect({}, m_size)).isEmpty())
        return;
    const auto top = screen().begin() + area.top();
    const auto bottom = top + area.height();
    if (const int rows = std::clamp(by.y(), -area.height(), area.height()); rows != 0) {
        for (int row = 0; row < rows && area.top() == 0 && !m_isAlternate; ++row)
            remember(std::exchange(top[row], {}));
        std::rotate(top, rows > 0 ? top + rows : bottom + rows, bottom);
        erase({0, rows > 0 ? area.bottom() + 1 - rows : area.top(), m_size.width(), qAbs(rows)}, background);
    }
    if (const int columns = std::clamp(by.x(), -area.width(), area.width()); columns != 0) {
        const int end = area.right() + 1;
        const int seam = columns > 0 ? area.left() + columns : end + columns;
        for (auto line = top; line != bottom; ++line) {
            extend(*line, end);
            for (const int column : {area.left(), seam, end})
                cutAt(*line, column);
            std::rotate(line->cells.begin() + area.left(), line->cells.begin() + seam, line->cells.begin() + end);
        }
        erase({columns > 0 ? end - columns : area.left(), area.top(), qAbs(columns), area.height()}, background);
    }
}

void Grid::remember(GridLine line)
{
    m_historyCells += line.cells.capacity();
    m_history.push_back(std::move(line));
    for (; m_history.size() > maxHistoryLines || m_historyCells > maxHistoryCells; ++m_forgotten) {
        m_historyCells -= m_history.front().cells.capacity();
        m_history.pop_front();
    }
}

void Grid::setAlternate(bool alternate)
{
    m_isAlternate = alternate;
}

void Grid::eraseHistory()
{
    m_forgotten = topLine();
    m_history.clear();
    m_historyCells = 0;
}

QPoint Grid::resize(QSize size, QPoint cursor)
{
    cursor = {std::clamp(cursor.x(), 0, m_size.width() - 1), std::clamp(cursor.y(), 0, m_size.height() - 1)};
    while (std::ssize(m_main) > cursor.y() + 1 && isBlank(m_main.back()))
        m_main.pop_back();
    m_main.back().wraps = false;
    Rewrap rewrap{size.width()};
    for (GridLine &line : m_history)
        rewrap.add(std::move(line), -1);
    for (int row = 0; row < std::ssize(m_main); ++row)
        rewrap.add(std::move(m_main[row]), row == cursor.y() ? cursor.x() : -1);
    rewrap.lines.pop_back();

    const int above = std::clamp(int(rewrap.lines.size()) - size.height(), 0, rewrap.cursor.y());
    m_history.clear();
    m_historyCells = 0;
    for (int index = 0; index < above; ++index)
        remember(std::move(rewrap.lines[index]));
    m_main.assign(std::make_move_iterator(rewrap.lines.begin() + above), std::make_move_iterator(rewrap.lines.end()));
    m_main.resize(size.height());

    // A program on the alternate screen draws it again by itself.
    m_alternate.resize(size.height());
    for (GridLine &line : m_alternate) {
        cutAt(line, size.width());
        line.cells.resize(qMin(line.cells.size(), std::size_t(size.width())));
    }
    m_size = size;
    return rewrap.cursor - QPoint(0, above);
}

} // namespace vitrine::ui
