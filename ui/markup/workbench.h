// A screen or a web page with the tools that mark and record it. What they make goes straight into the draft.
#pragma once

#include "ui/markup/subject.h"

#include <QWidget>

#include <optional>

class QButtonGroup;
class QPushButton;

namespace vitrine::ui {

class Card;
class Draft;
class Label;
class MarkCanvas;
class VoiceRecorder;

constexpr QKeyCombination markUpKeys = Qt::CTRL | Qt::Key_M;

class Workbench : public QWidget
{
    Q_OBJECT

public:
    // `below` comes after the tools, and may be null.
    Workbench(Draft &draft, Subject subject, QWidget *below, QWidget *parent);
    ~Workbench() override;

    // Putting them away ends what they were doing.
    void showTools(bool shown);
    // Holds the picture still for this tool. With none, it is live again.
    void useTool(std::optional<MarkKind> tool);
    // Goes on with a picture of the draft.
    void reopen(const std::string &item);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void makeStill();
    void makeTools();
    bool canAdd();
    void showStill(const QImage &frame, const Marks &marks);
    void keepMarks();
    void toggleRecording();
    Scene scene() const;
    void refresh();
    void say(const QString &notice);

    Draft &m_draft;
    Subject m_subject;
    VoiceRecorder *m_recorder;
    Card *m_still = nullptr; // lies over the subject
    MarkCanvas *m_canvas = nullptr;
    QPushButton *m_undo = nullptr;
    QPushButton *m_redo = nullptr;
    QWidget *m_tools = nullptr;
    QButtonGroup *m_modes = nullptr;
    QPushButton *m_record = nullptr;
    Label *m_hint = nullptr;
    std::optional<MarkKind> m_tool;
    std::string m_item; // the still picture's in the draft, once it has a mark
    QString m_notice;
};

} // namespace vitrine::ui
