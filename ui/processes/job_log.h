// The live output of one background command, with its colours.
#pragma once

#include "protocol/procs_types.h"
#include "ui/terminal/emulator.h"

#include <QWidget>

#include <memory>

namespace vitrine::ui {

class EngineClient;
class JobLink;
class TerminalView;

// It is connected only while it is shown, and never makes the command wait.
class JobLog : public QWidget
{
public:
    JobLog(const EngineClient &client, const std::string &boxId, const Proc &job, QWidget *parent);
    ~JobLog() override;

    // The job's row, as it was last listed.
    void follow(const Proc &job);

protected:
    void hideEvent(QHideEvent *event) override;

private:
    void take(std::string_view bytes);
    void remark(const QString &text);

    const EngineClient &m_client;
    StreamRequest m_request;
    Emulator m_emulator;
    TerminalView *m_view;
    std::unique_ptr<JobLink> m_link;
    std::string m_tail;
    bool m_isInCutLine = false;
    bool m_hasOutput = false;
    bool m_hasEnded = false;
};

} // namespace vitrine::ui
