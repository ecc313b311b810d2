#include "ui/screen/screen_controls.h"

#include "ui/screen/input_queue.h"
#include "ui/screen/keysyms.h"
#include "ui/screen/screen_view.h"

#include <QKeyEvent>

#include <utility>

#include <rfb/keysym.h>

namespace vitrine::ui {
namespace {

enum Button { Left = 1, Middle = 2, Right = 4, WheelUp = 8, WheelDown = 16, WheelLeft = 32, WheelRight = 64 };

bool isShortcut(const QKeyEvent &event)
{
    const QKeyCombination keys = event.keyCombination();
    return keys == ScreenControls::pasteKeys || keys == ScreenControls::copyKeys
           || keys == ScreenControls::fullScreenKeys;
}

} // namespace

ScreenControls::ScreenControls(ScreenView &view, InputQueue &queue)
    : m_view(view)
    , m_queue(queue)
{
    view.setInteractive(true);
    view.installEventFilter(this);
}

ScreenControls::~ScreenControls()
{
    releaseAll();
    m_view.removeEventFilter(this);
    m_view.setInteractive(false);
}

// Terminals and toolkits agree on Shift+Insert, where they differ on Ctrl+V.
void ScreenControls::pressPaste()
{
    releaseAll();
    m_queue.key(XK_Shift_L, true);
    m_queue.key(XK_Insert, true);
    m_queue.key(XK_Insert, false);
    m_queue.key(XK_Shift_L, false);
}

// Taking key presses here, ahead of QWidget, keeps Tab from moving the focus.
bool ScreenControls::eventFilter(QObject *, QEvent *event)
{
    switch (event->type()) {
    case QEvent::ShortcutOverride:
        if (isShortcut(*static_cast<QKeyEvent *>(event)))
            return false;
        break;
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        if (!forwardKey(*static_cast<QKeyEvent *>(event)))
            return false;
        break;
    case QEvent::InputMethod:
        forwardText(*static_cast<QInputMethodEvent *>(event));
        break;
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseMove:
        forwardMouse(*static_cast<QMouseEvent *>(event));
        return false; // the view follows the mouse too
    case QEvent::Wheel:
        forwardWheel(*static_cast<QWheelEvent *>(event));
        break;
    case QEvent::FocusOut:
    case QEvent::Hide:
        releaseAll();
        m_view.setComposition({});
        return false;
    default:
        return false;
    }
    event->accept();
    return true;
}

bool ScreenControls::forwardKey(const QKeyEvent &event)
{
    const quint32 physical = event.nativeScanCode() != 0 ? event.nativeScanCode() : quint32(event.key());
    if (event.type() == QEvent::KeyRelease) {
        if (!event.isAutoRepeat() && m_heldKeys.contains(physical))
            m_queue.key(m_heldKeys.take(physical), false);
        return true;
    }
    if (isShortcut(event))
        return false;
    if (event.keyCombination() == leaveKeys) {
        m_view.passFocusOn();
        return true;
    }
    const KeyMeaning meaning = m_heldKeys.contains(physical) ? KeyMeaning{m_heldKeys[physical]} : meaningOf(event);
    if (meaning.keysym != 0) {
        m_heldKeys.insert(physical, meaning.keysym);
        m_queue.key(meaning.keysym, true);
    } else {
        m_queue.text(meaning.text);
    }
    emit used();
    return true;
}

// A dead key's letter comes this way too.
void ScreenControls::forwardText(const QInputMethodEvent &event)
{
    m_view.setComposition(event.preeditString());
    m_queue.text(event.commitString());
    emit used();
}

void ScreenControls::forwardMouse(const QMouseEvent &event)
{
    if (!m_view.shows(event.position()) && m_buttons == 0)
        return; // a drag may leave the picture, but a click beside it is not a click on its edge
    const Qt::MouseButtons held = event.buttons();
    m_pointer = m_view.toScreen(event.position());
    m_buttons = (held & Qt::LeftButton ? Left : 0) | (held & Qt::MiddleButton ? Middle : 0)
                | (held & Qt::RightButton ? Right : 0);
    m_queue.pointer(m_pointer, m_buttons);
    if (m_buttons != 0)
        emit used();
}

void ScreenControls::forwardWheel(const QWheelEvent &event)
{
    constexpr int notch = QWheelEvent::DefaultDeltasPerStep;
    m_pointer = m_view.toScreen(event.position());
    m_wheel += event.angleDelta();
    const auto turn = [this](int &amount, Button forwards, Button backwards) {
        for (; qAbs(amount) >= notch; amount += amount > 0 ? -notch : notch) {
            m_queue.pointer(m_pointer, m_buttons | (amount > 0 ? forwards : backwards));
            m_queue.pointer(m_pointer, m_buttons);
        }
    };
    turn(m_wheel.ry(), WheelUp, WheelDown);
    turn(m_wheel.rx(), WheelLeft, WheelRight);
    emit used();
}

void ScreenControls::releaseAll()
{
    for (const quint32 keysym : std::exchange(m_heldKeys, {}))
        m_queue.key(keysym, false);
    if (std::exchange(m_buttons, 0) != 0)
        m_queue.pointer(m_pointer, 0);
}

} // namespace vitrine::ui
