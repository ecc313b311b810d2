#include "ui/steps/step_views.h"

#include "ui/session/picture_cache.h"
#include "ui/steps/step_dialog.h"
#include "ui/steps/step_model.h"
#include "ui/text/step_wording.h"
#include "ui/text/tr.h"
#include "ui/theme/painting.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/surfaces.h"

#include <QListView>
#include <QPainter>
#include <QScrollBar>
#include <QStackedWidget>

namespace vitrine::ui {
namespace {

constexpr QMargins rowPadding(14, 11, 14, 10);
constexpr QSize rowPicture(132, 83);
constexpr QSize stripPicture(126, 79);
constexpr int pictureGap = 8;
constexpr int tileGap = 16;
constexpr int smallestTile = 260;

enum class Look { Row, Strip, Tile };

class StepDelegate : public QAbstractItemDelegate
{
public:
    StepDelegate(Look look, PictureCache &pictures, QListView *view)
        : QAbstractItemDelegate(view)
        , m_look(look)
        , m_pictures(pictures)
        , m_view(view)
    {}

    QSize sizeHint(const QStyleOptionViewItem &, const QModelIndex &index) const override
    {
        if (m_look == Look::Strip)
            return stripPicture + QSize(pictureGap, 0);
        if (m_look == Look::Row) {
            const int picture = StepModel::stepAt(index).media.empty() ? 0 : pictureGap + rowPicture.height() + 2;
            return QSize(0, entryHeight + picture).grownBy(rowPadding);
        }
        // The scroll bar's room is always left, or its coming and going would change the number of columns.
        const int room = m_view->width() - m_view->verticalScrollBar()->sizeHint().width() - 2;
        const int tile = room / qMax(1, room / smallestTile);
        return {tile, (tile - tileGap) * 10 / 16 + pictureGap + entryHeight + tileGap};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const Step &step = StepModel::stepAt(index);
        const bool hovered = option.state & QStyle::State_MouseOver;
        QRect caption;
        QRect picture(option.rect.topLeft(), stripPicture);
        if (m_look == Look::Row) {
            if (hovered)
                painter->fillRect(option.rect, color(Tone::Hover));
            painter->fillRect(option.rect.left(), option.rect.bottom(), option.rect.width(), 1, color(Tone::Border));
            caption = option.rect.marginsRemoved(rowPadding);
            picture = QRect(caption.topLeft() + QPoint(dotIndent, entryHeight + pictureGap), rowPicture);
        } else if (m_look == Look::Tile) {
            picture = option.rect.adjusted(0, 0, -tileGap, -pictureGap - entryHeight - tileGap);
            caption = QRect(picture.left() + 2, picture.bottom() + 1 + pictureGap, picture.width() - 4, entryHeight);
        }

        if (!caption.isNull())
            drawEntry(*painter, caption, stepTone(step), stepTitle(step), stepDetail(step));
        if (!step.media.empty()) {
            const int radius = m_look == Look::Row ? 6 : cardRadius - 1;
            const QPixmap pixmap = m_pictures.get(pictureOf(step), picture.width() * m_view->devicePixelRatioF());
            drawPicture(*painter, picture, pixmap, Fit::Cover, radius);
            drawPanel(*painter, picture, radius, Qt::transparent,
                      color(hovered && m_look != Look::Row ? Tone::Accent : Tone::Border));
        }
        if (option.state & QStyle::State_HasFocus)
            drawFocusRing(*painter, m_look == Look::Row ? option.rect.adjusted(3, 2, -3, -3) : picture, controlRadius);
    }

private:
    Look m_look;
    PictureCache &m_pictures;
    QListView *m_view;
};

class StepView : public QListView
{
public:
    StepView(Look look, QAbstractItemModel *steps, PictureCache &pictures, QWidget *parent)
        : QListView(parent)
    {
        setModel(steps);
        setItemDelegate(new StepDelegate(look, pictures, this));
        setSelectionMode(NoSelection);
        setFocusPolicy(Qt::TabFocus);
        connect(&pictures, &PictureCache::loaded, viewport(), qOverload<>(&QWidget::update));
        // A step's picture comes after the step, and makes its row taller.
        connect(steps, &QAbstractItemModel::dataChanged, this, [this] { scheduleDelayedItemsLayout(); });
        connect(this, &QListView::activated, this,
                [this, &pictures](const QModelIndex &index) { openStep(index, pictures, window()); });
    }

    void followEnd(QScrollBar *bar)
    {
        connect(bar, &QScrollBar::valueChanged, this, [this, bar](int value) { m_atEnd = value >= bar->maximum(); });
        connect(bar, &QScrollBar::rangeChanged, this, [this, bar](int, int maximum) {
            if (m_atEnd)
                bar->setValue(maximum);
        });
    }

protected:
    void focusInEvent(QFocusEvent *event) override
    {
        if (!currentIndex().isValid()) // Qt would choose the oldest
            setCurrentIndex(model()->index(model()->rowCount() - 1, 0));
        QListView::focusInEvent(event);
    }

private:
    bool m_atEnd = true;
};

// Calls `show` with whether there are pictures, now and whenever that may have changed.
void whenPictured(StepModel &steps, QWidget *widget, const std::function<void(bool)> &show)
{
    const auto update = [&steps, show] { show(steps.pictured()->rowCount() > 0); };
    QObject::connect(&steps, &StepModel::changed, widget, update);
    update();
}

} // namespace

QWidget *stepList(StepModel &steps, PictureCache &pictures, QWidget *parent)
{
    auto *view = new StepView(Look::Row, &steps, pictures, parent);
    prepareList(view, Tr::tr("Steps"), "steps");
    view->followEnd(view->verticalScrollBar());
    return view;
}

QWidget *pictureStrip(StepModel &steps, PictureCache &pictures, QWidget *parent)
{
    auto *view = new StepView(Look::Strip, steps.pictured(), pictures, parent);
    prepareList(view, Tr::tr("Recent screenshots"), "strip");
    view->setFlow(QListView::LeftToRight);
    view->setUniformItemSizes(true);
    view->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view->setFixedHeight(stripPicture.height());
    view->followEnd(view->horizontalScrollBar());
    whenPictured(steps, view, [view](bool any) { view->setVisible(any); });
    return view;
}

QWidget *gallery(StepModel &steps, PictureCache &pictures, QWidget *parent)
{
    auto *stack = new QStackedWidget(parent);
    auto *view = new StepView(Look::Tile, steps.pictured(), pictures, stack);
    prepareList(view, Tr::tr("Screenshots"), "gallery");
    view->setFlow(QListView::LeftToRight);
    view->setWrapping(true);
    stack->addWidget(emptyState(Tr::tr("No screenshots yet"),
                                Tr::tr("Each step that changes the box's screen keeps a picture here."), stack));
    stack->addWidget(view);
    whenPictured(steps, stack, [stack](bool any) { stack->setCurrentIndex(any ? 1 : 0); });
    return stack;
}

} // namespace vitrine::ui
