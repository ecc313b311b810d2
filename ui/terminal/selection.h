// What is selected in a terminal, by characters, words or lines.
#pragma once

#include "ui/terminal/grid.h"

#include <utility>

namespace vitrine::ui {

class Selection
{
public:
    enum class Unit { Character, Word, Line };

    void begin(const Grid &grid, GridPlace at, Unit unit);
    void extendTo(const Grid &grid, GridPlace at);
    void selectAll(const Grid &grid);
    void clear() { m_from = m_to = {}; }

    bool isEmpty() const { return m_from == m_to; }
    QString text(const Grid &grid) const { return grid.text(m_from, m_to); }
    // From the first to before the second.
    std::pair<int, int> columnsOn(qint64 line, int width) const;

private:
    Unit m_unit = Unit::Character;
    GridPlace m_anchor;
    GridPlace m_from;
    GridPlace m_to;
};

} // namespace vitrine::ui
