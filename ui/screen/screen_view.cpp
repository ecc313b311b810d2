#include "ui/screen/screen_view.h"

#include "ui/screen/keysyms.h"
#include "ui/screen/screen_link.h"
#include "ui/text/tr.h"
#include "ui/theme/theme.h"

#include <QKeyEvent>
#include <QPainter>

#include <cmath>

namespace vitrine::ui {
namespace {

enum Button { Left = 1, Middle = 2, Right = 4, WheelUp = 8, WheelDown = 16, WheelLeft = 32, WheelRight = 64 };

} // namespace

ScreenView::ScreenView(ScreenLink &link, QWidget *parent)
    : QWidget(parent)
    , m_link(link)
{
    setObjectName("screen");
    setAccessibleName(Tr::tr("The box's live screen"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setContextMenuPolicy(Qt::PreventContextMenu);
    connect(&link, &ScreenLink::frameChanged, this, [this] {
        m_scaled = {};
        update();
    });
    connect(&link, &ScreenLink::liveChanged, this, qOverload<>(&QWidget::update));
}

void ScreenView::setInteractive(bool interactive)
{
    if (m_interactive == interactive)
        return;
    releaseAll();
    m_interactive = interactive;
    setMouseTracking(interactive);
    setFocusPolicy(interactive ? Qt::StrongFocus : Qt::NoFocus);
    if (!interactive)
        clearFocus();
}

// In device pixels, so that the picture is resampled once and not again by the painter.
QRect ScreenView::deviceRect() const
{
    const QSizeF room = QSizeF(size()) * devicePixelRatioF();
    const QSizeF frame = m_link.frame().size().expandedTo({1, 1});
    qreal scale = qMin(room.width() / frame.width(), room.height() / frame.height());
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

void ScreenView::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.fillRect(rect(), color(Tone::Stage));
    const QImage &frame = m_link.frame();
    if (frame.isNull())
        return;
    const QRect shown = deviceRect();
    const qreal ratio = devicePixelRatioF();
    if (m_scaled.size() != shown.size()) {
        const bool whole = shown.width() % frame.width() == 0;
        m_scaled = frame.scaled(shown.size(), Qt::IgnoreAspectRatio,
                                whole ? Qt::FastTransformation : Qt::SmoothTransformation);
    }
    painter.setOpacity(m_link.isLive() ? 1 : 0.4);
    painter.drawImage(QRectF(QPointF(shown.topLeft()) / ratio, QSizeF(shown.size()) / ratio), m_scaled);
}

bool ScreenView::event(QEvent *event)
{
    return (m_interactive && forward(event)) || QWidget::event(event);
}

// Taking key presses here, ahead of QWidget, keeps Tab from moving the focus.
bool ScreenView::forward(QEvent *event)
{
    switch (event->type()) {
    case QEvent::ShortcutOverride: // the app's own shortcuts are the box's for now
        break;
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        forwardKey(*static_cast<QKeyEvent *>(event));
        break;
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseMove:
        forwardMouse(*static_cast<QMouseEvent *>(event));
        break;
    case QEvent::Wheel:
        forwardWheel(*static_cast<QWheelEvent *>(event));
        break;
    case QEvent::FocusOut:
    case QEvent::Hide:
        releaseAll();
        return false;
    default:
        return false;
    }
    event->accept();
    return true;
}

void ScreenView::forwardKey(const QKeyEvent &event)
{
    const quint32 physical = event.nativeScanCode() != 0 ? event.nativeScanCode() : quint32(event.key());
    if (event.type() == QEvent::KeyRelease) {
        if (!event.isAutoRepeat() && m_heldKeys.contains(physical))
            m_link.sendKey(m_heldKeys.take(physical), false);
        return;
    }
    if (event.key() == Qt::Key_Escape && event.modifiers() == Qt::ShiftModifier) {
        focusNextChild(); // the keyboard's way out
        return;
    }
    const quint32 keysym = m_heldKeys.value(physical, keysymOf(event));
    if (keysym == 0)
        return;
    m_heldKeys.insert(physical, keysym);
    m_link.sendKey(keysym, true);
    emit used();
}

void ScreenView::forwardMouse(const QMouseEvent &event)
{
    const bool inside = deviceRect().contains((event.position() * devicePixelRatioF()).toPoint());
    if (!inside && m_buttons == 0)
        return; // a drag may leave the picture, but a click beside it is not a click on its edge
    const Qt::MouseButtons held = event.buttons();
    m_pointer = toScreen(event.position());
    m_buttons = (held & Qt::LeftButton ? Left : 0) | (held & Qt::MiddleButton ? Middle : 0)
                | (held & Qt::RightButton ? Right : 0);
    m_link.sendPointer(m_pointer, m_buttons);
    if (m_buttons != 0)
        emit used();
}

void ScreenView::forwardWheel(const QWheelEvent &event)
{
    constexpr int notch = QWheelEvent::DefaultDeltasPerStep;
    m_pointer = toScreen(event.position());
    m_wheel += event.angleDelta();
    const auto turn = [this](int &amount, Button forwards, Button backwards) {
        for (; qAbs(amount) >= notch; amount += amount > 0 ? -notch : notch) {
            m_link.sendPointer(m_pointer, m_buttons | (amount > 0 ? forwards : backwards));
            m_link.sendPointer(m_pointer, m_buttons);
        }
    };
    turn(m_wheel.ry(), WheelUp, WheelDown);
    turn(m_wheel.rx(), WheelLeft, WheelRight);
    emit used();
}

void ScreenView::releaseAll()
{
    for (const quint32 keysym : std::exchange(m_heldKeys, {}))
        m_link.sendKey(keysym, false);
    if (std::exchange(m_buttons, 0) != 0)
        m_link.sendPointer(m_pointer, 0);
}

} // namespace vitrine::ui
