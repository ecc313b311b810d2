#include "ui/steps/step_text.h"

#include "ui/session/session.h"
#include "ui/text/plain.h"
#include "ui/text/step_wording.h"
#include "ui/text/terminal_text.h"
#include "ui/text/tr.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/state_view.h"

#include <QPlainTextEdit>
#include <QScrollBar>

namespace vitrine::ui {
namespace {

constexpr QMargins headingPadding(13, 10, 13, 0);
constexpr int maxCommandLines = 8;

QString endText(const StepOutput &output)
{
    if (output.running)
        return Tr::tr("still running");
    if (output.timedOut)
        return Tr::tr("ran out of time");
    if (output.endReason == EndReason::OutOfMemory)
        return Tr::tr("ran out of memory");
    if (output.endReason == EndReason::DiskFull)
        return Tr::tr("ran out of disk space");
    if (output.endReason == EndReason::OutputLimit)
        return Tr::tr("printed too much");
    if (output.endReason == EndReason::Stopped)
        return Tr::tr("was stopped");
    if (!output.signal.empty())
        return Tr::tr("ended by %1").arg(plainLine(output.signal));
    return output.exitCode ? Tr::tr("exit %1").arg(*output.exitCode) : QString();
}

QString headingOf(const Step &step)
{
    switch (step.kind) {
    case StepKind::Exec:
    case StepKind::Procs:
        return Tr::tr("Command");
    case StepKind::Start:
        return Tr::tr("Goal");
    default:
        return isSpeech(step) ? Tr::tr("Message") : Tr::tr("Details");
    }
}

} // namespace

StepText::StepText(Session &session, std::string boxId, QWidget *parent)
    : Card(parent)
    , m_session(session)
    , m_boxId(std::move(boxId))
    , m_heading(new Label({}, Type::Section, Tone::Muted, this))
    , m_command(codeField(Tr::tr("The step's command or message"), "stepText", this))
    , m_remark((new Label({}, Type::Small, Tone::Muted, this))->named("outputRemark"))
    , m_output(codeField(Tr::tr("The command's output"), "stepOutput", this))
    , m_outputState(new StateView(m_output, "output", this))
    , m_outputPart(pane(column({rule(this),
                                row({new Label(Tr::tr("Output"), Type::Section, Tone::Muted, this), spring(), m_remark},
                                    8, headingPadding),
                                {m_outputState, 1}},
                               0),
                        this))
{
    setLayout(column({row({m_heading}, 0, headingPadding), {m_command, 1}, {m_outputPart, 1000}}, 0));
    m_again.setSingleShot(true);
    m_again.setInterval(1s);
    connect(&m_again, &QTimer::timeout, this, &StepText::fetch);
    connect(&session, &Session::stale, this, &StepText::fetch);
}

void StepText::setStep(const Step &step)
{
    const bool isAnother = step.id != m_step.id;
    if (!isAnother && step.ok == m_step.ok && step.summary == m_step.summary)
        return;
    m_step = step;
    const bool isProse = isSpeech(step) || step.kind == StepKind::Start;
    m_heading->setText(headingOf(step));
    m_command->setFont(ui::font(isProse || step.summary.empty() ? Type::Body : Type::Code));
    m_command->setPlaceholderText(Tr::tr("Nothing more was recorded."));
    m_command->setPlainText(plainBlock(step.summary));
    m_outputPart->setVisible(step.kind == StepKind::Exec);
    fitCommand();
    if (isAnother) {
        m_shownOutput.clear();
        m_remark->clear();
        m_outputState->showLoading(Tr::tr("Loading the output…"));
    }
    fetch();
}

void StepText::resizeEvent(QResizeEvent *)
{
    fitCommand();
}

void StepText::fitCommand()
{
    const QFontMetrics metrics = m_command->fontMetrics();
    const int margins = 2 * int(m_command->document()->documentMargin());
    const int columns = qMax(10, (width() - margins) * 9 / 10 / metrics.averageCharWidth());
    qsizetype lines = 0;
    for (const QString &line : m_command->toPlainText().split('\n'))
        lines += 1 + line.size() / columns;
    const int height = int(qMin<qsizetype>(lines, maxCommandLines)) * (metrics.lineSpacing() + 1) + margins + 2;
    m_command->setMinimumHeight(height);
    m_command->setMaximumHeight(m_step.kind == StepKind::Exec ? height : QWIDGETSIZE_MAX);
}

void StepText::fetch()
{
    m_again.stop();
    const int ticket = ++m_ticket;
    if (m_step.kind != StepKind::Exec)
        return;
    m_session.client().call(operations::step, {m_boxId, m_step.id}, this,
                            [this, ticket](const Result<StepDetail> &step) {
                                if (ticket != m_ticket)
                                    return;
                                if (step)
                                    showOutput(step->output);
                                else if (m_shownOutput.isEmpty())
                                    m_outputState->showError(Tr::tr("The output cannot be read"),
                                                             errorText(step.error()), [this] { fetch(); });
                            });
}

void StepText::showOutput(const std::optional<StepOutput> &output)
{
    if (!output) {
        return m_outputState->showEmpty(Icon::Terminal, Tr::tr("Its output is not kept"),
                                        Tr::tr("The box ended first, or newer output has taken its place."));
    }
    // The command's own stream would count as a use of the box, and keep it awake.
    if (output->running)
        m_again.start();
    m_remark->setText(dotted({output->truncated ? Tr::tr("only the end") : QString(), endText(*output)}));
    m_output->setPlaceholderText(output->running ? Tr::tr("Nothing so far.") : Tr::tr("It printed nothing."));
    m_outputState->showContent();

    const QString out = terminalText(output->out);
    const QString err = terminalText(output->err);
    const QString before = std::exchange(m_shownOutput, out + '\n' + err);
    QScrollBar *bar = m_output->verticalScrollBar();
    const bool isBeingRead = m_output->textCursor().hasSelection() || bar->value() < bar->maximum();
    if (before == m_shownOutput)
        return;
    if (!before.isEmpty() && isBeingRead && output->running)
        return void(m_shownOutput = before);

    m_output->clear();
    QTextCursor cursor(m_output->document());
    cursor.insertText(out + (out.isEmpty() || err.isEmpty() ? "" : "\n\n"), {});
    if (!err.isEmpty()) {
        QTextCharFormat caption;
        caption.setFont(ui::font(Type::Section));
        caption.setForeground(color(Tone::Muted));
        cursor.insertText(Tr::tr("Standard error"), caption);
        cursor.insertText('\n' + err, {});
    }
    m_output->moveCursor(QTextCursor::End);
    m_output->ensureCursorVisible();
}

} // namespace vitrine::ui
