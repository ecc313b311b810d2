// Paints a box's live screen to fit, and passes the mouse and the keyboard on while the person has control.
#pragma once

#include <QHash>
#include <QImage>
#include <QWidget>

namespace vitrine::ui {

class ScreenLink;

class ScreenView : public QWidget
{
    Q_OBJECT

public:
    ScreenView(ScreenLink &link, QWidget *parent);

    void setInteractive(bool interactive);
    // Where a pixel of the box's screen is in this widget.
    QPointF fromScreen(QPoint pixel) const;

signals:
    // The person pressed a key or a button on the screen.
    void used();

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    QRect deviceRect() const;
    QPoint toScreen(QPointF position) const;
    bool forward(QEvent *event);
    void forwardKey(const QKeyEvent &event);
    void forwardMouse(const QMouseEvent &event);
    void forwardWheel(const QWheelEvent &event);
    void releaseAll();

    ScreenLink &m_link;
    QImage m_scaled;
    bool m_interactive = false;
    QHash<quint32, quint32> m_heldKeys; // the keysym that each physical key went down as
    QPoint m_pointer;
    int m_buttons = 0;
    QPoint m_wheel; // what is short of a notch, as touchpads scroll in small amounts
};

} // namespace vitrine::ui
