#include "ui/widgets/picture_view.h"

#include "ui/text/tr.h"

#include <QPainter>

namespace vitrine::ui {

PictureView::PictureView(PictureCache &cache, Fit fit, QWidget *parent)
    : QWidget(parent)
    , m_cache(cache)
    , m_fit(fit)
{
    setAccessibleName(Tr::tr("Picture of the box's screen"));
    connect(&cache, &PictureCache::loaded, this, [this] {
        if (m_waiting)
            update();
    });
}

void PictureView::setPicture(const Picture &picture)
{
    if (picture.id != m_picture.id || m_waiting)
        update();
    m_picture = picture;
}

void PictureView::paintEvent(QPaintEvent *)
{
    const QPixmap current = m_cache.get(m_picture, width() * devicePixelRatioF());
    const bool missing = m_picture.id.empty() || (current.isNull() && m_cache.isUnreadable(m_picture));
    m_waiting = current.isNull() && !m_picture.id.empty();
    if (!current.isNull() || missing)
        m_shown = current;

    QPainter painter(this);
    drawPicture(painter, rect(), m_shown, m_fit);
    if (missing) {
        const QString why =
            m_picture.id.empty() ? Tr::tr("Nothing on the screen") : Tr::tr("This picture cannot be shown");
        drawLine(painter, rect(), why, Type::Body, Tone::Muted, Qt::AlignHCenter);
    }
}

} // namespace vitrine::ui
