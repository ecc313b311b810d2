#include "ui/widgets/table.h"

#include "ui/text/plain.h"
#include "ui/theme/icons.h"
#include "ui/theme/painting.h"
#include "ui/theme/style_parts.h"

#include <QHeaderView>
#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QToolTip>
#include <QTreeView>

namespace vitrine::ui {
namespace {

constexpr int rowHeight = 32;
constexpr int cellMargin = 12;
constexpr int iconGap = 8;

Type typeOf(const QModelIndex &index)
{
    return Type(index.data(typeRole).toInt());
}

int widthOf(const QModelIndex &index)
{
    const int decoration = index.data(Qt::DecorationRole).isValid() ? iconSize + iconGap : 0;
    return decoration + textWidth(index.data().toString(), typeOf(index)) + 2 * cellMargin;
}

class CellDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        drawRow(*painter, option, option.widget && option.widget->hasFocus());
        QRect rect = option.rect.adjusted(cellMargin, 0, -cellMargin, 0);
        if (const QVariant picture = index.data(Qt::DecorationRole); picture.isValid()) {
            picture.value<QIcon>().paint(painter, {rect.left(), rect.center().y() - 7, iconSize, iconSize});
            rect.setLeft(rect.left() + iconSize + iconGap);
        }
        const QVariant tone = index.data(toneRole);
        const QVariant alignment = index.data(Qt::TextAlignmentRole);
        const bool isRight = (alignment.value<Qt::Alignment>() | Qt::Alignment(alignment.toInt())) & Qt::AlignRight;
        drawLine(*painter, rect, index.data().toString(), typeOf(index),
                 tone.isValid() ? Tone(tone.toInt()) : Tone::Text, isRight ? Qt::AlignRight : Qt::AlignLeft);
    }

    QSize sizeHint(const QStyleOptionViewItem &, const QModelIndex &index) const override
    {
        return {widthOf(index), rowHeight};
    }

    bool helpEvent(QHelpEvent *event, QAbstractItemView *view, const QStyleOptionViewItem &option,
                   const QModelIndex &index) override
    {
        QString text = index.data(Qt::ToolTipRole).toString();
        if (text.isEmpty() && widthOf(index) > option.rect.width())
            text = index.data().toString();
        QToolTip::showText(event->globalPos(), plainToolTip(text), view);
        return true;
    }
};

} // namespace

void prepareTable(QTreeView *view, const QString &accessibleName, const char *name)
{
    view->setObjectName(name);
    view->setAccessibleName(accessibleName);
    view->setItemDelegate(new CellDelegate(view));
    view->setFrameShape(QFrame::NoFrame);
    view->setEditTriggers(QAbstractItemView::NoEditTriggers);
    view->setRootIsDecorated(false);
    view->setUniformRowHeights(true);
    view->setAllColumnsShowFocus(true);
    view->setTabKeyNavigation(false);
    view->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    view->verticalScrollBar()->setSingleStep(24);
    view->viewport()->setAutoFillBackground(false);
    view->viewport()->setAttribute(Qt::WA_Hover);
    view->header()->setSectionsMovable(false);
    view->header()->setResizeContentsPrecision(50);
}

void stretchColumn(QTreeView *view, int column)
{
    view->header()->setStretchLastSection(false);
    view->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    view->header()->setSectionResizeMode(column, QHeaderView::Stretch);
}

} // namespace vitrine::ui
