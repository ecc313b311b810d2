// One step in full, with the steps before and after it a key away, and Play all.
#pragma once

#include <QWidget>

#include <string>

class QAbstractItemModel;
class QBoxLayout;
class QPushButton;

namespace vitrine::ui {

class ClipViewer;
class Label;
class StepModel;
class StepText;

class StepBrowser : public QWidget
{
    Q_OBJECT

public:
    enum class Shows { Everything, Clips };

    // Previous and Next move through `rows`, which is `steps` or one of its selections.
    StepBrowser(StepModel &steps, QAbstractItemModel *rows, Shows shows, QWidget *parent);

    bool hasStep() const { return m_row >= 0; }
    void showStep(const std::string &stepId, bool plays = true);
    // Every recording, from the first.
    void playAll();
    void addButton(QWidget *button);
    void focusPlayer();

signals:
    void stepShown(int row);

private:
    void showRow(int number, bool plays);
    void move(int by);
    void playNext();
    int recordedRow(int from) const;

    StepModel &m_steps;
    QAbstractItemModel *m_rows;
    std::string m_stepId;
    int m_row = -1;
    Label *m_title;
    Label *m_detail;
    ClipViewer *m_clips;
    StepText *m_text;
    QPushButton *m_previous;
    QPushButton *m_next;
    QPushButton *m_playAll;
    Label *m_position;
    QBoxLayout *m_buttons;
};

} // namespace vitrine::ui
