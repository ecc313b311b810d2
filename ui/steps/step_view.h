// A list of steps that paints only those on view, in one of three looks.
#pragma once

#include <QListView>

namespace vitrine::ui {

class StepModel;

class StepView : public QListView
{
public:
    enum class Look {
        Row,   // from top to bottom, following the newest unless the person has scrolled away from it
        Strip, // small pictures from left to right, following likewise
        Tile   // a grid of captioned pictures
    };

    // `rows` is `steps` or one of its selections.
    StepView(Look look, StepModel &steps, QAbstractItemModel *rows, const QString &title, const char *name,
             QWidget *parent);

    // Frames a row's picture, and brings it into view.
    void mark(int row);

protected:
    void focusInEvent(QFocusEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;

private:
    class Delegate;

    void followEnd(QScrollBar *bar);

    Look m_look;
    int m_marked = -1;
    bool m_atEnd = true;
};

} // namespace vitrine::ui
