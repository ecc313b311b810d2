#include "ui/text/step_wording.h"

#include "ui/text/plain.h"
#include "ui/text/tr.h"

#include <algorithm>

namespace vitrine::ui {
namespace {

bool hasFailed(const Step &step)
{
    return step.ok == false;
}

QString quotation(std::string_view said)
{
    const QString line = plainLine(said);
    return line.isEmpty() ? line : Tr::tr("“%1”").arg(line);
}

QString outcome(const Step &step)
{
    if (!step.bgId.empty() && !step.exitCode && !hasFailed(step))
        return Tr::tr("in the background");
    if (!step.ok)
        return Tr::tr("running");
    if (*step.ok)
        return {};
    if (step.kind != StepKind::Exec)
        return Tr::tr("failed");
    return step.exitCode > 0 ? Tr::tr("exit %1").arg(*step.exitCode) : Tr::tr("did not finish");
}

} // namespace

QString stepTitle(const Step &step)
{
    QString note = plainLine(step.note);
    switch (step.kind) {
    case StepKind::Start:
        return Tr::tr("The box started");
    case StepKind::Exec:
    case StepKind::Input:
        return note.isEmpty() ? plainLine(step.summary) : note;
    case StepKind::Shot:
        return note.isEmpty() ? Tr::tr("Took a screenshot") : note;
    case StepKind::Takeover:
        if (step.actor == Actor::Agent)
            return Tr::tr("Asked you to take over");
        return step.ok ? Tr::tr("You took over") : Tr::tr("You have control");
    case StepKind::Review:
        return Tr::tr("Asked for a review");
    case StepKind::Report: // the engine's note is all that tells the two verdicts apart
        return step.note == "Approved" ? Tr::tr("You approved") : Tr::tr("You requested changes");
    case StepKind::Note:
        return Tr::tr("You left a note");
    case StepKind::Sync:
        return note.isEmpty() ? Tr::tr("Synced files to %1").arg(plainLine(step.summary)) : note;
    case StepKind::Pull:
    case StepKind::Get:
        return note.isEmpty() ? Tr::tr("Copied %1 out of the box").arg(plainLine(step.summary)) : note;
    case StepKind::Put:
        return Tr::tr("Wrote %1").arg(plainLine(step.summary));
    case StepKind::Stop:
        return step.actor == Actor::Human ? Tr::tr("You stopped the box") : Tr::tr("The box stopped");
    default:
        return note.isEmpty() ? plainLine(step.summary) : note;
    }
}

bool isSpeech(const Step &step)
{
    return step.kind == StepKind::Takeover || step.kind == StepKind::Review || step.kind == StepKind::Report
           || step.kind == StepKind::Note;
}

QString stepDetail(const Step &step)
{
    const bool isCommand = step.kind == StepKind::Exec;
    const bool takesTime = step.bgId.empty() && step.ms && (isCommand || *step.ms > 0);
    const bool namesNobody = !isSpeech(step) && step.kind != StepKind::Start && step.kind != StepKind::Stop;
    return dotted({clockText(step.at), step.actor == Actor::Human && namesNobody ? Tr::tr("by you") : QString(),
                   takesTime ? durationText(Millis(*step.ms)) : QString(),
                   isCommand || (hasFailed(step) && !isSpeech(step)) ? outcome(step) : QString(),
                   step.tests ? testsText(*step.tests) : QString(),
                   isSpeech(step) ? quotation(step.summary) : QString(), plainLine(step.lost)});
}

QString testsText(const TestVerdict &tests)
{
    if (tests.counts.onlyMine > 0)
        return Tr::tr("%n test(s) newly failing", nullptr, tests.counts.onlyMine);
    if (tests.counts.fixedByMine > 0)
        return Tr::tr("%n test(s) fixed", nullptr, tests.counts.fixedByMine);
    return tests.conclusive ? Tr::tr("no new test failures") : QString();
}

Tone stepTone(const Step &step)
{
    if (step.actor == Actor::Human && step.kind != StepKind::Exec && step.kind != StepKind::Start)
        return Tone::Attention;
    if (hasFailed(step))
        return Tone::Bad;
    if (step.kind == StepKind::Review || !step.ok)
        return Tone::Accent;
    return step.kind == StepKind::Exec ? Tone::Good : Tone::Neutral;
}

} // namespace vitrine::ui
