// A still picture on which the person draws marks, with the mouse or the keyboard.
#pragma once

#include "ui/markup/marks.h"

#include <QPixmap>
#include <QWidget>

#include <optional>

class QLineEdit;

namespace vitrine::ui {

class MarkCanvas : public QWidget
{
    Q_OBJECT

public:
    explicit MarkCanvas(QWidget *parent);

    void setPicture(const QImage &frame, const Marks &marks);
    void setTool(MarkKind tool);
    const QImage &frame() const { return m_frame; }
    const Marks &marks() const { return m_marks; }
    // With the one that is being drawn.
    Marks shownMarks() const;
    // In the picture's pixels, while the mouse or the keyboard's cross is on it.
    std::optional<QPoint> pointer() const { return m_pointer; }

    bool canRedo() const { return !m_undone.empty(); }
    void undo();
    void redo();
    // Takes the words that are being typed, as Enter does.
    void finishLabel();

signals:
    void marksChanged();
    // Escape was pressed with nothing to cancel.
    void dismissed();

protected:
    bool event(QEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    QRectF pictureRect() const;
    qreal scale() const;
    void moveTo(QPointF pixel);
    void beginMark();
    void endMark();
    void askForLabel();

    QImage m_frame;
    QPixmap m_scaled;
    Marks m_marks;
    Marks m_undone;
    MarkKind m_tool = MarkKind::Circle;
    std::optional<Mark> m_drawing;
    std::optional<QPoint> m_pointer;
    bool m_showsCross = false;
    bool m_isLabelling = false; // the last mark
    QLineEdit *m_label;
};

} // namespace vitrine::ui
