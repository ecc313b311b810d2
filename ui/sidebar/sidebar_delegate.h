// Draws the rows of the sidebar.
#pragma once

#include "ui/window/place.h"

#include <QAbstractItemDelegate>

namespace vitrine::ui {

class SidebarDelegate : public QAbstractItemDelegate
{
public:
    // `shown` is the place that the window is at, whose row is marked.
    SidebarDelegate(const Place &shown, QObject *parent);

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;

private:
    const Place &m_shown;
};

} // namespace vitrine::ui
