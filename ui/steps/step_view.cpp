#include "ui/steps/step_view.h"

#include "ui/media/clip.h"
#include "ui/session/session.h"
#include "ui/steps/step_model.h"
#include "ui/text/step_wording.h"
#include "ui/theme/icons.h"
#include "ui/theme/painting.h"
#include "ui/widgets/controls.h"

#include <QCoreApplication>
#include <QPainter>
#include <QScrollBar>
#include <QWheelEvent>

namespace vitrine::ui {
namespace {

constexpr QMargins rowPadding(14, 11, 14, 10);
constexpr QSize rowPicture(132, 83);
constexpr QSize stripPicture(126, 79);
constexpr int pictureGap = 8;
constexpr int tileGap = 16;
constexpr int smallestTile = 240;

// In the picture's lower right corner.
void drawPlayBadge(QPainter &painter, const QRect &picture, double seconds)
{
    constexpr int iconSide = 10;
    const QString time = playTimeText(std::max<Millis>(1s, fromSeconds(seconds)));
    QRect badge(0, 0, iconSide + textWidth(time, Type::Small) + 15, 19);
    badge.moveBottomRight(picture.bottomRight() - QPoint(5, 5));
    drawPanel(painter, badge, badge.height() / 2, color(Tone::Surface), color(Tone::Border));
    drawIcon(painter, {badge.left() + 6, badge.top(), iconSide, badge.height()}, Icon::Play, Tone::Text);
    drawLine(painter, badge.adjusted(iconSide + 9, 0, 0, 0), time, Type::Small, Tone::Text);
}

} // namespace

class StepView::Delegate : public QAbstractItemDelegate
{
public:
    Delegate(PictureCache &pictures, StepView *view)
        : QAbstractItemDelegate(view)
        , m_pictures(pictures)
        , m_view(view)
    {}

    QSize sizeHint(const QStyleOptionViewItem &, const QModelIndex &index) const override
    {
        if (m_view->m_look == Look::Strip)
            return stripPicture + QSize(pictureGap, 0);
        if (m_view->m_look == Look::Row) {
            const int picture = hasPicture(StepModel::stepAt(index)) ? pictureGap + rowPicture.height() + 2 : 0;
            return QSize(0, entryHeight + picture).grownBy(rowPadding);
        }
        // The scroll bar's room is always left, or its coming and going would change the number of columns.
        const int room = m_view->width() - m_view->verticalScrollBar()->sizeHint().width() - 2;
        const int tile = room / qMax(1, room / smallestTile);
        return {tile, (tile - tileGap) * 10 / 16 + pictureGap + entryHeight + tileGap};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const Look look = m_view->m_look;
        const Step &step = StepModel::stepAt(index);
        const bool hovered = option.state & QStyle::State_MouseOver;
        QRect caption;
        QRect picture(option.rect.topLeft(), stripPicture);
        if (look == Look::Row) {
            if (hovered)
                painter->fillRect(option.rect, color(Tone::Hover));
            painter->fillRect(option.rect.left(), option.rect.bottom(), option.rect.width(), 1, color(Tone::Border));
            caption = option.rect.marginsRemoved(rowPadding);
            picture = QRect(caption.topLeft() + QPoint(dotIndent, entryHeight + pictureGap), rowPicture);
        } else if (look == Look::Tile) {
            picture = option.rect.adjusted(0, 0, -tileGap, -pictureGap - entryHeight - tileGap);
            caption = QRect(picture.left() + 2, picture.bottom() + 1 + pictureGap, picture.width() - 4, entryHeight);
        }

        if (!caption.isNull())
            drawEntry(*painter, caption, stepTone(step), stepTitle(step), stepDetail(step));
        if (hasPicture(step)) {
            const int radius = look == Look::Row ? 6 : cardRadius - 1;
            const bool isMarked = index.row() == m_view->m_marked;
            const QPixmap pixmap = m_pictures.get(pictureOf(step), picture.width() * m_view->devicePixelRatioF());
            drawPicture(*painter, picture, pixmap, Fit::Cover, radius);
            drawPanel(*painter, picture, radius, Qt::transparent,
                      color(isMarked || (hovered && look != Look::Row) ? Tone::Accent : Tone::Border),
                      isMarked ? 2 : 1);
            if (const std::optional<double> seconds = recordedSeconds(step))
                drawPlayBadge(*painter, picture, *seconds);
        }
        if (option.state & QStyle::State_HasFocus)
            drawFocusRing(*painter, look == Look::Row ? option.rect.adjusted(3, 2, -3, -3) : picture, controlRadius);
    }

private:
    PictureCache &m_pictures;
    StepView *m_view;
};

StepView::StepView(Look look, StepModel &steps, QAbstractItemModel *rows, const QString &title, const char *name,
                   QWidget *parent)
    : QListView(parent)
    , m_look(look)
{
    PictureCache &pictures = steps.session().pictures();
    prepareList(this, title, name);
    setModel(rows);
    setItemDelegate(new Delegate(pictures, this));
    setSelectionMode(NoSelection);
    setFocusPolicy(Qt::TabFocus);
    setUniformItemSizes(look != Look::Row);
    setFlow(look == Look::Row ? TopToBottom : LeftToRight);
    setWrapping(look == Look::Tile);
    connect(&pictures, &PictureCache::loaded, viewport(), qOverload<>(&QWidget::update));
    if (look == Look::Row) {
        connect(&steps, &StepModel::pictureAdded, this, [this] { scheduleDelayedItemsLayout(); }); // its row is taller
        followEnd(verticalScrollBar());
    } else if (look == Look::Strip) {
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setFixedHeight(stripPicture.height());
        horizontalScrollBar()->setSingleStep(stripPicture.width() / 3);
        followEnd(horizontalScrollBar());
    }
}

void StepView::followEnd(QScrollBar *bar)
{
    connect(bar, &QScrollBar::valueChanged, this, [this, bar](int value) { m_atEnd = value >= bar->maximum(); });
    connect(bar, &QScrollBar::rangeChanged, this, [this, bar](int, int maximum) {
        if (m_atEnd)
            bar->setValue(maximum);
    });
}

void StepView::mark(int row)
{
    if (std::exchange(m_marked, row) == row)
        return;
    setCurrentIndex(model()->index(row, 0));
    viewport()->update();
}

void StepView::focusInEvent(QFocusEvent *event)
{
    if (!currentIndex().isValid() && m_look != Look::Tile) // Qt would choose the oldest
        setCurrentIndex(model()->index(model()->rowCount() - 1, 0));
    QListView::focusInEvent(event);
}

void StepView::wheelEvent(QWheelEvent *event)
{
    if (m_look == Look::Strip) // most wheels turn only one way
        QCoreApplication::sendEvent(horizontalScrollBar(), event);
    else
        QListView::wheelEvent(event);
}

} // namespace vitrine::ui
