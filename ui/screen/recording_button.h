// Pauses and resumes the recording of a takeover, which the agent can watch afterwards.
#pragma once

#include <QWidget>

#include <string>

class QPushButton;

namespace vitrine::ui {

class Session;

// It asks the engine how things stand each time that it is shown, and after each reconnection.
class RecordingButton : public QWidget
{
public:
    RecordingButton(Session &session, std::string boxId, QWidget *parent);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void load();
    void showPaused(bool paused);

    Session &m_session;
    std::string m_boxId;
    QPushButton *m_button;
    bool m_paused = false;
};

} // namespace vitrine::ui
