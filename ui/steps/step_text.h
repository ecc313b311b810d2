// The words of a step: its command and what that has printed, or its message.
#pragma once

#include "protocol/watch_types.h"
#include "ui/widgets/surfaces.h"

#include <QTimer>

class QPlainTextEdit;

namespace vitrine::ui {

class Label;
class Session;
class StateView;

class StepText : public Card
{
public:
    StepText(Session &session, std::string boxId, QWidget *parent);

    void setStep(const Step &step);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void fetch();
    void showOutput(const std::optional<StepOutput> &output);
    void fitCommand();

    Session &m_session;
    std::string m_boxId;
    Step m_step;
    int m_ticket = 0;
    QTimer m_again;
    Label *m_heading;
    QPlainTextEdit *m_command;
    Label *m_remark;
    QPlainTextEdit *m_output;
    StateView *m_outputState;
    QWidget *m_outputPart;
    QString m_shownOutput;
};

} // namespace vitrine::ui
