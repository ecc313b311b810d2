#include "ui/screen/screen_view.h"

#include "ui/screen/resample.h"
#include "ui/screen/screen_link.h"
#include "ui/text/tr.h"
#include "ui/theme/painting.h"

#include <QMouseEvent>
#include <QPainter>
#include <QtMath>

#include <cmath>
#include <utility>

namespace vitrine::ui {

ScreenView::ScreenView(ScreenLink &link, QWidget *parent)
    : QWidget(parent)
    , m_link(link)
{
    setObjectName("screen");
    setAccessibleName(Tr::tr("The box's live screen"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMouseTracking(true);
    connect(&link, &ScreenLink::frameChanged, this, &ScreenView::takeDamage);
    connect(&link, &ScreenLink::cursorChanged, this, &ScreenView::showCursor);
    connect(&link, &ScreenLink::liveChanged, this, [this] {
        showCursor();
        update();
    });
}

void ScreenView::setActualSize(bool actual)
{
    m_isActualSize = actual;
    updateGeometry();
    update();
}

// On a dense display one pixel of the box is several, so that it is as large as anywhere else, and still sharp.
int ScreenView::actualScale() const
{
    return qMax(1, qRound(devicePixelRatioF()));
}

QSize ScreenView::minimumSizeHint() const
{
    const QSizeF needed = QSizeF(m_frameSize.expandedTo({0, 0})) * actualScale() / devicePixelRatioF();
    return m_isActualSize ? QSize(qCeil(needed.width()), qCeil(needed.height())) : QSize(1, 1);
}

void ScreenView::setInteractive(bool interactive)
{
    m_interactive = interactive;
    setFocusPolicy(interactive ? Qt::StrongFocus : Qt::NoFocus);
    setAttribute(Qt::WA_InputMethodEnabled, interactive);
    if (!interactive)
        clearFocus();
    setComposition({});
    showCursor();
}

// In device pixels, so that the picture is resampled once and not again by the painter.
QRect ScreenView::deviceRect() const
{
    const QSizeF room = QSizeF(size()) * devicePixelRatioF();
    const QSizeF frame = m_link.frame().size().expandedTo({1, 1});
    qreal scale = m_isActualSize ? actualScale() : qMin(room.width() / frame.width(), room.height() / frame.height());
    if (scale >= 1 && scale < std::floor(scale) * 1.1)
        scale = std::floor(scale); // a thin margin is a small price for unblurred text
    const QSize fitted = (frame * scale).toSize().expandedTo({1, 1});
    return {QPoint(int(room.width() - fitted.width()) / 2, int(room.height() - fitted.height()) / 2), fitted};
}

QPointF ScreenView::fromScreen(QPoint pixel) const
{
    const QRect shown = deviceRect();
    const qreal scale = qreal(shown.width()) / qMax(1, m_link.frame().width());
    return (shown.topLeft() + (pixel + QPointF(0.5, 0.5)) * scale) / devicePixelRatioF();
}

QPoint ScreenView::toScreen(QPointF position) const
{
    const QRect shown = deviceRect();
    const QSize frame = m_link.frame().size().expandedTo({1, 1});
    const QPointF inside = position * devicePixelRatioF() - shown.topLeft();
    return {qBound(0, int(inside.x() * frame.width() / shown.width()), frame.width() - 1),
            qBound(0, int(inside.y() * frame.height() / shown.height()), frame.height() - 1)};
}

bool ScreenView::shows(QPointF position) const
{
    return QRectF(deviceRect()).contains(position * devicePixelRatioF());
}

std::optional<QPoint> ScreenView::pointer() const
{
    return m_mouse && shows(*m_mouse) ? std::optional(toScreen(*m_mouse)) : std::nullopt;
}

void ScreenView::takeDamage(const QRegion &damage)
{
    if (std::exchange(m_frameSize, m_link.frame().size()) != m_link.frame().size()) {
        m_scaled = {};
        updateGeometry();
        return update();
    }
    const QRect shown = deviceRect();
    const qreal ratio = devicePixelRatioF();
    for (const QRect &area : damage) {
        if (!m_scaled.isNull())
            m_stale += scaledArea(area, m_frameSize, m_scaled.size());
        const QRectF device = scaledArea(area, m_frameSize, shown.size()).translated(shown.topLeft());
        update(QRectF(device.topLeft() / ratio, device.size() / ratio).toAlignedRect().adjusted(-1, -1, 1, 1));
    }
    if (constexpr int maxStaleRects = 64; m_stale.rectCount() > maxStaleRects) // while nothing is painted
        m_stale = m_stale.boundingRect();
}

void ScreenView::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.fillRect(rect(), color(Tone::Stage));
    if (!m_link.frame().isNull())
        drawFrame(painter);
    if (!m_composition.isEmpty()) {
        drawPanel(painter, compositionRect(), controlRadius, color(Tone::Surface), color(Tone::Accent));
        drawLine(painter, compositionRect(), m_composition, Type::Body, Tone::Text, Qt::AlignHCenter);
    }
    emit painted();
}

void ScreenView::drawFrame(QPainter &painter)
{
    const QImage &frame = m_link.frame();
    const QRect shown = deviceRect();
    const int times = shown.width() / frame.width();
    const bool isWhole = shown.size() == frame.size() * times;
    if (isWhole) {
        m_scaled = {};
    } else if (m_scaled.size() != shown.size()) {
        m_scaled = QImage(shown.size(), QImage::Format_RGB32);
        m_stale = m_scaled.rect();
    }
    for (const QRect &area : std::exchange(m_stale, {}))
        resample(frame, m_scaled, area);

    // At a fractional scale the widget itself may begin between two device pixels.
    const QPointF origin = painter.deviceTransform().map(QPointF());
    painter.save();
    painter.scale(1 / devicePixelRatioF(), 1 / devicePixelRatioF());
    painter.translate(origin.toPoint() - origin);
    painter.setOpacity(m_link.isLive() ? 1 : 0.4);
    painter.drawImage(shown, isWhole ? frame : m_scaled);
    painter.restore();
}

bool ScreenView::event(QEvent *event)
{
    if (const auto *mouse = dynamic_cast<QMouseEvent *>(event)) {
        m_mouse = mouse->position();
        m_isPressed = mouse->buttons() != Qt::NoButton;
        if (event->type() == QEvent::MouseButtonPress)
            m_lastClick = toScreen(*m_mouse);
        event->accept();
        return true;
    }
    if (event->type() == QEvent::Leave || event->type() == QEvent::Hide) {
        m_mouse.reset();
        m_isPressed = false;
    }
    if (event->type() == QEvent::Resize || event->type() == QEvent::ScreenChangeInternal) {
        updateGeometry();
        showCursor();
    }
    return QWidget::event(event);
}

// The shape follows the mouse here, with no round trip. It is never smaller than it is in the box.
void ScreenView::showCursor()
{
    const RemoteCursor &remote = m_link.cursor();
    if (!m_interactive || !m_link.isLive() || remote.picture.isNull())
        return unsetCursor();
    const qreal ratio = devicePixelRatioF();
    const int scale = qBound(actualScale(), deviceRect().width() / qMax(1, m_frameSize.width()), 4 * actualScale());
    QPixmap picture = QPixmap::fromImage(remote.picture.scaled(remote.picture.size() * scale));
    picture.setDevicePixelRatio(ratio);
    const QPoint hotSpot = remote.hotSpot * scale / ratio;
    setCursor(QCursor(picture, hotSpot.x(), hotSpot.y()));
}

void ScreenView::setComposition(const QString &text)
{
    if (std::exchange(m_composition, text) != text)
        update();
}

QRect ScreenView::compositionRect() const
{
    const QPoint anchor = m_lastClick ? fromScreen(*m_lastClick).toPoint() : rect().center();
    QRect box(anchor + QPoint(0, 14), QSize(qMin(width(), textWidth(m_composition, Type::Body) + 20), 28));
    box.moveRight(qMin(box.right(), rect().right()));
    box.moveBottom(qMin(box.bottom(), rect().bottom()));
    return box;
}

QVariant ScreenView::inputMethodQuery(Qt::InputMethodQuery query) const
{
    if (query == Qt::ImCursorRectangle)
        return compositionRect();
    if (query == Qt::ImHints)
        return int(Qt::ImhNoAutoUppercase | Qt::ImhNoPredictiveText);
    return QWidget::inputMethodQuery(query);
}

} // namespace vitrine::ui
