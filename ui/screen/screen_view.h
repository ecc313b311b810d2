// Paints a box's live screen, to fit or at its own size, on whole pixels of the display.
#pragma once

#include <QImage>
#include <QRegion>
#include <QWidget>

#include <optional>

namespace vitrine::ui {

class ScreenLink;

class ScreenView : public QWidget
{
    Q_OBJECT

public:
    // The link must outlive it.
    ScreenView(ScreenLink &link, QWidget *parent);

    // At its own size it asks for the room that this takes, for a scroll area to give.
    void setActualSize(bool actual);
    QSize minimumSizeHint() const override;

    // Where a pixel of the box's screen is in this widget, and the nearest one to a position.
    QPointF fromScreen(QPoint pixel) const;
    QPoint toScreen(QPointF position) const;
    bool shows(QPointF position) const;
    // The pixel under the person's mouse, with or without control.
    std::optional<QPoint> pointer() const;
    bool isPressed() const { return m_isPressed; }

    // For ScreenControls: it takes the focus and an input method, and the mouse looks as the box's does.
    void setInteractive(bool interactive);
    // What an input method has not committed yet. It is shown where the person last clicked.
    void setComposition(const QString &text);
    void passFocusOn() { focusNextChild(); }
    QVariant inputMethodQuery(Qt::InputMethodQuery query) const override;

signals:
    void painted();

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    int actualScale() const;
    QRect deviceRect() const;
    void takeDamage(const QRegion &damage);
    void drawFrame(QPainter &painter);
    QRect compositionRect() const;
    void showCursor();

    ScreenLink &m_link;
    QSize m_frameSize;
    QImage m_scaled; // unless the scale is a whole number
    QRegion m_stale; // of that
    bool m_isActualSize = false;
    bool m_interactive = false;
    std::optional<QPointF> m_mouse;
    bool m_isPressed = false;
    std::optional<QPoint> m_lastClick;
    QString m_composition;
};

} // namespace vitrine::ui
