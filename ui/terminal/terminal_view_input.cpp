// A terminal's keys and its mouse.
#include "ui/terminal/emulator.h"
#include "ui/terminal/terminal_view.h"
#include "ui/text/tr.h"

#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QMenu>
#include <QScrollBar>
#include <QToolTip>

namespace vitrine::ui {
namespace {

constexpr QKeyCombination copyKeys = Qt::CTRL | Qt::SHIFT | Qt::Key_C;
constexpr QKeyCombination pasteKeys = Qt::CTRL | Qt::SHIFT | Qt::Key_V;
constexpr QKeyCombination selectAllKeys = Qt::CTRL | Qt::SHIFT | Qt::Key_A;
constexpr qsizetype maxPasteBytes = 1 << 20;
constexpr int linesPerNotch = 3;
constexpr int dragIntervalMs = 40;

} // namespace

// Taking key presses here, ahead of QWidget, keeps Tab from moving the focus.
bool TerminalView::event(QEvent *event)
{
    const QEvent::Type type = event->type();
    if ((type == QEvent::ShortcutOverride && takes(*static_cast<QKeyEvent *>(event)))
        || (type == QEvent::KeyPress && handle(*static_cast<QKeyEvent *>(event)))) {
        event->accept();
        return true;
    }
    if ((type == QEvent::FocusIn || type == QEvent::FocusOut) && !m_readOnly)
        m_emulator.setFocused(type == QEvent::FocusIn);
    return QWidget::event(event);
}

// The app's shortcuts are the shell's too, Ctrl+K and Ctrl+W among them. Only those that change the tab are left to it.
bool TerminalView::takes(const QKeyEvent &key) const
{
    const bool isTab = key.key() == Qt::Key_Tab || key.key() == Qt::Key_Backtab;
    return !m_readOnly && !(isTab && key.modifiers().testFlag(Qt::ControlModifier));
}

bool TerminalView::handle(const QKeyEvent &key)
{
    const QKeyCombination keys(key.modifiers() & ~Qt::KeypadModifier, Qt::Key(key.key()));
    if (keys == copyKeys || keys == (Qt::CTRL | Qt::Key_Insert) || (m_readOnly && key.matches(QKeySequence::Copy))) {
        copy();
    } else if (keys == selectAllKeys || (m_readOnly && key.matches(QKeySequence::SelectAll))) {
        m_selection.selectAll(m_emulator.grid());
        update();
    } else if (m_readOnly) {
        return scrollBy(key.key());
    } else if (keys == pasteKeys || keys == (Qt::SHIFT | Qt::Key_Insert)) {
        paste(QGuiApplication::clipboard()->text());
    } else if (keys == (Qt::SHIFT | Qt::Key_Escape)) {
        focusNextChild();
    } else if (keys.keyboardModifiers() == Qt::ShiftModifier && !m_emulator.grid().isAlternate()
               && scrollBy(key.key())) {
        return true;
    } else if (takes(key) && m_emulator.press(key)) {
        showInput();
    } else {
        return false;
    }
    return true;
}

bool TerminalView::scrollBy(int key)
{
    constexpr std::pair<Qt::Key, QScrollBar::SliderAction> actions[] = {
        {Qt::Key_Up, QScrollBar::SliderSingleStepSub},   {Qt::Key_Down, QScrollBar::SliderSingleStepAdd},
        {Qt::Key_PageUp, QScrollBar::SliderPageStepSub}, {Qt::Key_PageDown, QScrollBar::SliderPageStepAdd},
        {Qt::Key_Home, QScrollBar::SliderToMinimum},     {Qt::Key_End, QScrollBar::SliderToMaximum}};
    for (const auto &[named, action] : actions) {
        if (key == named) {
            follow();
            m_bar->triggerAction(action);
            return true;
        }
    }
    return false;
}

void TerminalView::copy()
{
    if (!m_selection.isEmpty())
        QGuiApplication::clipboard()->setText(m_selection.text(m_emulator.grid()));
}

void TerminalView::paste(const QString &text)
{
    if (m_readOnly)
        return;
    if (text.toUtf8().size() > maxPasteBytes) {
        return QToolTip::showText(mapToGlobal(rectOf(m_emulator.cursor()).bottomLeft()),
                                  Tr::tr("More than 1 MiB cannot be pasted. Upload it under Files instead."), this);
    }
    m_emulator.paste(text);
    showInput();
}

void TerminalView::showInput()
{
    m_bar->setValue(m_bar->maximum());
    if (!m_selection.isEmpty()) {
        m_selection.clear();
        update();
    }
}

void TerminalView::inputMethodEvent(QInputMethodEvent *event)
{
    if (m_readOnly)
        return;
    m_preedit = event->preeditString();
    m_emulator.type(event->commitString());
    showInput();
    update();
}

// Shift selects, also in a program that has asked for the mouse.
bool TerminalView::reportsMouse(Qt::KeyboardModifiers modifiers) const
{
    return !m_readOnly && !m_isSelecting && m_emulator.wantsMouse() && !modifiers.testFlag(Qt::ShiftModifier);
}

void TerminalView::report(const QMouseEvent &event)
{
    m_emulator.moveMouse(cellAt(event.position()), event.modifiers());
    for (const auto &[held, button] :
         {std::pair(Qt::LeftButton, Emulator::Button::Left), std::pair(Qt::MiddleButton, Emulator::Button::Middle),
          std::pair(Qt::RightButton, Emulator::Button::Right)}) {
        if (event.button() == held)
            m_emulator.pressMouse(button, event.type() != QEvent::MouseButtonRelease, event.modifiers());
    }
}

GridPlace TerminalView::placeAt(QPointF position) const
{
    const QPoint cell = cellAt(position);
    const bool isPastMiddle = m_unit == Selection::Unit::Character && position.x() > rectOf(cell).center().x() + 1;
    return {firstShown() + cell.y(), cell.x() + (isPastMiddle ? 1 : 0)};
}

void TerminalView::mousePressEvent(QMouseEvent *event)
{
    if (reportsMouse(event->modifiers()))
        return report(*event);
    if (event->button() == Qt::MiddleButton)
        return paste(QGuiApplication::clipboard()->text(QClipboard::Selection));
    if (event->button() != Qt::LeftButton)
        return;
    const bool isDouble = event->type() == QEvent::MouseButtonDblClick;
    const bool isTriple = !m_justDoubleClicked.hasExpired() && cellAt(event->position()) == cellAt(m_mouse);
    m_justDoubleClicked.setRemainingTime(isDouble ? QApplication::doubleClickInterval() : 0);
    m_unit = isDouble ? Selection::Unit::Word : isTriple ? Selection::Unit::Line : Selection::Unit::Character;
    m_mouse = event->position();
    m_isSelecting = true;
    m_selection.begin(m_emulator.grid(), placeAt(m_mouse), m_unit);
    update();
}

void TerminalView::mouseMoveEvent(QMouseEvent *event)
{
    if (reportsMouse(event->modifiers()))
        return report(*event);
    m_mouse = event->position();
    if (!m_dragBeyond.isActive())
        dragSelection();
}

// Above or below the view it scrolls, and goes on doing so.
void TerminalView::dragSelection()
{
    if (!m_isSelecting)
        return;
    if (const qreal beyond = m_mouse.y() - qBound(0.0, m_mouse.y(), qreal(height())); beyond != 0) {
        m_bar->setValue(m_bar->value() + int(beyond) / m_cells.cellSize().height() + (beyond < 0 ? -1 : 1));
        m_dragBeyond.start(dragIntervalMs);
    }
    m_selection.extendTo(m_emulator.grid(), placeAt(m_mouse));
    update();
}

void TerminalView::mouseReleaseEvent(QMouseEvent *event)
{
    if (reportsMouse(event->modifiers()))
        return report(*event);
    if (event->button() != Qt::LeftButton || !m_isSelecting)
        return;
    m_selection.extendTo(m_emulator.grid(), placeAt(event->position()));
    m_isSelecting = false;
    QClipboard *clipboard = QGuiApplication::clipboard();
    if (!m_selection.isEmpty() && clipboard->supportsSelection())
        clipboard->setText(m_selection.text(m_emulator.grid()), QClipboard::Selection);
    update();
}

void TerminalView::wheelEvent(QWheelEvent *event)
{
    const bool reports = reportsMouse(event->modifiers());
    const int step = QWheelEvent::DefaultDeltasPerStep / (reports ? 1 : linesPerNotch);
    m_wheel += event->angleDelta().y();
    const int up = m_wheel / step;
    m_wheel %= step;
    if (!reports && (m_readOnly || !m_emulator.grid().isAlternate()))
        return m_bar->setValue(m_bar->value() - up);
    if (reports)
        m_emulator.moveMouse(cellAt(event->position()), event->modifiers());
    for (int count = qAbs(up); count > 0; --count) {
        if (reports)
            m_emulator.pressMouse(up > 0 ? Emulator::Button::WheelUp : Emulator::Button::WheelDown, true,
                                  event->modifiers());
        else // a pager has no scrollback, but understands the arrows
            m_emulator.press(QKeyEvent(QEvent::KeyPress, up > 0 ? Qt::Key_Up : Qt::Key_Down, {}));
    }
}

void TerminalView::contextMenuEvent(QContextMenuEvent *event)
{
    if (event->reason() == QContextMenuEvent::Mouse && reportsMouse(event->modifiers()))
        return;
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto add = [this, menu](const QString &text, QKeyCombination keys) {
        return menu->addAction(text, QKeySequence(keys), this, [this, keys] {
            handle(QKeyEvent(QEvent::KeyPress, keys.key(), keys.keyboardModifiers()));
        });
    };
    add(Tr::tr("Copy"), copyKeys)->setEnabled(!m_selection.isEmpty());
    if (!m_readOnly)
        add(Tr::tr("Paste"), pasteKeys);
    add(Tr::tr("Select all"), selectAllKeys);
    menu->popup(event->globalPos());
}

} // namespace vitrine::ui
