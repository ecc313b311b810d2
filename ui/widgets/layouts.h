// Rows and columns written in the shape that they have on screen.
#pragma once

#include <QBoxLayout>

namespace vitrine::ui {

// A widget, a nested layout or a space.
struct Cell
{
    Cell(QWidget *held, int share = 0, Qt::Alignment place = {})
        : widget(held)
        , stretch(share)
        , alignment(place)
    {}
    Cell(QLayout *held, int share = 0)
        : layout(held)
        , stretch(share)
    {}
    Cell() = default;

    QWidget *widget = nullptr;
    QLayout *layout = nullptr;
    int stretch = 0;
    int space = 0;
    Qt::Alignment alignment;
};

Cell gap(int pixels);
Cell spring();

// The layout is for a widget's setLayout(), or for another row or column, which then owns it.
QBoxLayout *row(std::initializer_list<Cell> cells, int spacing = 8, QMargins margins = {});
QBoxLayout *column(std::initializer_list<Cell> cells, int spacing = 8, QMargins margins = {});

// A plain widget around a layout.
QWidget *pane(QLayout *layout, QWidget *parent);
// The same, scrolling when it is too tall.
QWidget *scrollingPane(QLayout *layout, QWidget *parent);

constexpr QMargins pageMargins(24, 20, 24, 20);
constexpr int cardGap = 16;
constexpr int sideColumnWidth = 320;

} // namespace vitrine::ui
