// The cells of a terminal: its screen, the alternate one, and the lines that have scrolled away. Every position is
// checked here, as it comes from what a box printed.
#pragma once

#include <QPoint>
#include <QRect>
#include <QString>

#include <array>
#include <compare>
#include <cstdint>
#include <deque>
#include <vector>

namespace vitrine::ui {

struct Ink
{
    enum Kind : std::uint8_t { Default, Indexed, Rgb };
    Kind kind = Default;
    std::array<std::uint8_t, 3> value{}; // the index is the first
    bool operator==(const Ink &) const = default;
};

struct Pen
{
    Ink foreground;
    Ink background;
    bool bold : 1 = false;
    bool italic : 1 = false;
    bool underline : 1 = false;
    bool strike : 1 = false;
    bool reverse : 1 = false;
    bool operator==(const Pen &) const = default;
};

struct GridCell
{
    std::array<char32_t, 3> characters{}; // one and its marks; none where nothing was written
    Pen pen;
    std::uint8_t width = 1; // 2 for a wide character, and 0 for the cell that it covers

    QString text() const;
};

struct GridLine
{
    std::vector<GridCell> cells; // those beyond are blank
    bool wraps = false;          // it goes on in the next
};

// Between two cells. A line keeps its number while it scrolls.
struct GridPlace
{
    qint64 line = 0;
    int column = 0;
    auto operator<=>(const GridPlace &) const = default; // NOLINT(modernize-use-nullptr)
};

class Grid
{
public:
    explicit Grid(QSize size);

    QSize size() const { return m_size; }
    qint64 firstLine() const { return m_isAlternate ? topLine() : m_forgotten; }
    qint64 topLine() const { return m_forgotten + qint64(m_history.size()); } // of the screen
    // An empty one for a number that is out of range.
    const GridLine &line(qint64 number) const;
    QString text(GridPlace from, GridPlace to) const;
    bool isAlternate() const { return m_isAlternate; }

    void put(QPoint at, const GridCell &cell);
    void markWrapped(int row);
    void erase(QRect area, Ink background);
    // Moves the area's content up and to the left.
    void scroll(QRect area, QPoint by, Ink background);
    void setAlternate(bool alternate);
    void eraseHistory();
    // Wraps the main screen's lines anew, and returns where its cursor is then.
    QPoint resize(QSize size, QPoint cursor);

private:
    std::vector<GridLine> &screen() { return m_isAlternate ? m_alternate : m_main; }
    void remember(GridLine line);

    QSize m_size;
    std::vector<GridLine> m_main;
    std::vector<GridLine> m_alternate;
    std::deque<GridLine> m_history;
    std::size_t m_historyCells = 0;
    qint64 m_forgotten = 0;
    bool m_isAlternate = false;
};

} // namespace vitrine::ui
