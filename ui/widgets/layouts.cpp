#include "ui/widgets/layouts.h"

#include <QScrollArea>

#include <memory>

namespace vitrine::ui {
namespace {

QBoxLayout *line(QBoxLayout::Direction direction, std::initializer_list<Cell> cells, int spacing, QMargins margins)
{
    auto layout = std::make_unique<QBoxLayout>(direction);
    layout->setSpacing(spacing);
    layout->setContentsMargins(margins);
    for (const Cell &cell : cells) {
        if (cell.widget)
            layout->addWidget(cell.widget, cell.stretch, cell.alignment);
        else if (cell.layout)
            layout->addLayout(cell.layout, cell.stretch);
        else if (cell.space > 0)
            layout->addSpacing(cell.space);
        else
            layout->addStretch(1);
    }
    return layout.release();
}

} // namespace

Cell gap(int pixels)
{
    Cell cell;
    cell.space = pixels;
    return cell;
}

Cell spring()
{
    return {};
}

QBoxLayout *row(std::initializer_list<Cell> cells, int spacing, QMargins margins)
{
    return line(QBoxLayout::LeftToRight, cells, spacing, margins);
}

QBoxLayout *column(std::initializer_list<Cell> cells, int spacing, QMargins margins)
{
    return line(QBoxLayout::TopToBottom, cells, spacing, margins);
}

QWidget *pane(QLayout *layout, QWidget *parent)
{
    auto *widget = new QWidget(parent);
    widget->setLayout(layout);
    return widget;
}

QWidget *scrollingPane(QLayout *layout, QWidget *parent)
{
    auto *area = new QScrollArea(parent);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidgetResizable(true);
    area->setWidget(pane(layout, area));
    return area;
}

} // namespace vitrine::ui
