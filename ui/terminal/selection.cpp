#include "ui/terminal/selection.h"

#include <algorithm>
#include <iterator>

namespace vitrine::ui {
namespace {

const GridCell *cellAt(const Grid &grid, GridPlace at)
{
    const GridLine &line = grid.line(at.line);
    return at.column >= 0 && at.column < std::ssize(line.cells) ? &line.cells[at.column] : nullptr;
}

// A path or an address is one word.
bool isInWord(const GridCell *cell)
{
    if (!cell)
        return false;
    const char32_t character = cell->characters[0];
    return cell->width == 0 || QChar::isLetterOrNumber(character)
           || std::u32string_view(U"_-./~:@%+=?&#").find(character) != std::u32string_view::npos;
}

std::pair<GridPlace, GridPlace> unitAt(const Grid &grid, GridPlace at, Selection::Unit unit)
{
    GridPlace from = at;
    GridPlace to = at;
    if (unit == Selection::Unit::Character) {
        const GridCell *cell = cellAt(grid, at);
        from.column = to.column = at.column + (cell && cell->width == 0 ? 1 : 0);
    } else if (unit == Selection::Unit::Line) {
        while (grid.line(from.line - 1).wraps)
            --from.line;
        while (grid.line(to.line).wraps)
            ++to.line;
        from.column = 0;
        to.column = grid.size().width();
    } else if (isInWord(cellAt(grid, at))) {
        for (GridPlace next = at; isInWord(cellAt(grid, next)); --next.column) {
            from = next;
            if (const GridLine &above = grid.line(next.line - 1); next.column == 0 && above.wraps)
                next = {next.line - 1, int(above.cells.size())};
        }
        for (GridPlace next = at; isInWord(cellAt(grid, next));) {
            to = {next.line, ++next.column};
            if (!cellAt(grid, next) && grid.line(next.line).wraps)
                next = {next.line + 1, 0};
        }
    }
    return {from, to};
}

} // namespace

void Selection::begin(const Grid &grid, GridPlace at, Unit unit)
{
    m_unit = unit;
    m_anchor = at;
    extendTo(grid, at);
}

void Selection::extendTo(const Grid &grid, GridPlace at)
{
    m_from = unitAt(grid, std::min(at, m_anchor), m_unit).first;
    m_to = unitAt(grid, std::max(at, m_anchor), m_unit).second;
}

void Selection::selectAll(const Grid &grid)
{
    m_from = {grid.firstLine(), 0};
    m_to = {grid.topLine() + grid.size().height() - 1, grid.size().width()};
    while (m_to.line > m_from.line && grid.line(m_to.line).cells.empty())
        --m_to.line;
}

std::pair<int, int> Selection::columnsOn(qint64 line, int width) const
{
    if (isEmpty() || line < m_from.line || line > m_to.line)
        return {};
    return {line == m_from.line ? m_from.column : 0, line == m_to.line ? m_to.column : width};
}

} // namespace vitrine::ui
