// Shows an Emulator, with its scrollback and a selection, and gives it the keyboard and the mouse.
#pragma once

#include "ui/terminal/cell_painter.h"
#include "ui/terminal/selection.h"

#include <QDeadlineTimer>
#include <QTimer>
#include <QWidget>

class QScrollBar;

namespace vitrine::ui {

class Emulator;

// The emulator takes the view's size, and must outlive it.
class TerminalView : public QWidget
{
    Q_OBJECT
    Q_PROPERTY(QString plainText READ visibleText)

public:
    TerminalView(Emulator &emulator, const QString &accessibleName, const char *name, QWidget *parent);

    // As for a log: it has no cursor, and keys scroll it.
    void setReadOnly(bool readOnly);
    QString visibleText() const;
    QRect rectOf(QPoint cell) const;
    QVariant inputMethodQuery(Qt::InputMethodQuery query) const override;

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void inputMethodEvent(QInputMethodEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    void follow();
    qint64 firstShown() const;
    void drawCursor(QPainter &painter);

    bool takes(const QKeyEvent &key) const;
    bool handle(const QKeyEvent &key);
    bool scrollBy(int key);
    void copy();
    void paste(const QString &text);
    void showInput();
    bool reportsMouse(Qt::KeyboardModifiers modifiers) const;
    void report(const QMouseEvent &event);
    QPoint cellAt(QPointF position) const;
    GridPlace placeAt(QPointF position) const;
    void dragSelection();

    Emulator &m_emulator;
    CellPainter m_cells;
    QScrollBar *m_bar;
    qint64 m_firstLine = 0; // which the bar counts from
    bool m_wasAlternate = false;
    QTimer m_frame;
    QDeadlineTimer m_justPainted;
    bool m_readOnly = false;
    QString m_preedit;

    Selection m_selection;
    Selection::Unit m_unit = Selection::Unit::Character;
    bool m_isSelecting = false;
    QPointF m_mouse;
    QTimer m_dragBeyond;
    QDeadlineTimer m_justDoubleClicked;
    int m_wheel = 0;
};

} // namespace vitrine::ui
