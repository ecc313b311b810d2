// Passes a ScreenView's mouse, keyboard and input method on to the box, for as long as it exists.
#pragma once

#include <QHash>
#include <QObject>
#include <QPoint>

class QInputMethodEvent;
class QKeyEvent;
class QMouseEvent;
class QWheelEvent;

namespace vitrine::ui {

class InputQueue;
class ScreenView;

class ScreenControls : public QObject
{
    Q_OBJECT

public:
    // These stay the app's. Every other key is the box's.
    static constexpr QKeyCombination leaveKeys = Qt::SHIFT | Qt::Key_Escape;
    static constexpr QKeyCombination pasteKeys = Qt::CTRL | Qt::ALT | Qt::Key_V;
    static constexpr QKeyCombination copyKeys = Qt::CTRL | Qt::ALT | Qt::Key_C;
    static constexpr QKeyCombination fullScreenKeys = Qt::CTRL | Qt::ALT | Qt::Key_Return;

    // Both must outlive it.
    ScreenControls(ScreenView &view, InputQueue &queue);
    ~ScreenControls() override;

    // Makes the program in front paste the box's clipboard.
    void pressPaste();

signals:
    // The person pressed a key or a button on the screen.
    void used();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    bool forwardKey(const QKeyEvent &event);
    void forwardText(const QInputMethodEvent &event);
    void forwardMouse(const QMouseEvent &event);
    void forwardWheel(const QWheelEvent &event);
    void releaseAll();

    ScreenView &m_view;
    InputQueue &m_queue;
    QHash<quint32, quint32> m_heldKeys; // the keysym that each physical key went down as
    QPoint m_pointer;
    int m_buttons = 0;
    QPoint m_wheel; // what is short of a notch, as touchpads scroll in small amounts
};

} // namespace vitrine::ui
