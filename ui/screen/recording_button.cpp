#include "ui/screen/recording_button.h"

#include "protocol/box_types.h"
#include "protocol/screen_types.h"
#include "ui/session/session.h"
#include "ui/text/tr.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QPushButton>

namespace vitrine::ui {

RecordingButton::RecordingButton(Session &session, std::string boxId, QWidget *parent)
    : QWidget(parent)
    , m_session(session)
    , m_boxId(std::move(boxId))
    , m_button(button({}, "pauseRecording", this))
{
    m_button->setFixedHeight(28);
    setLayout(row({m_button}, 0));
    showPaused(false);
    connect(&session, &Session::stale, this, &RecordingButton::load);
    // The label changes only when the engine has agreed: the person may be about to type a password.
    connect(m_button, &QPushButton::clicked, this, [this] {
        m_session.perform(operations::pauseRecording, {{!m_paused}, m_boxId}, this, [this](bool) { load(); });
    });
}

void RecordingButton::showEvent(QShowEvent *event)
{
    QWidget::showEvent(event);
    showPaused(false);
    load();
}

void RecordingButton::load()
{
    if (!isVisible())
        return;
    m_session.client().call(operations::takeoverRecording, {m_boxId}, this,
                            [this](const Result<RecordingState> &state) { showPaused(state && state->paused); });
}

void RecordingButton::showPaused(bool paused)
{
    m_paused = paused;
    m_button->setText(paused ? Tr::tr("Resume recording") : Tr::tr("Pause recording"));
}

} // namespace vitrine::ui
