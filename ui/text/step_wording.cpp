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

QString quoted(std::string_view said)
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
    return step.exitCode > 0 ? Tr::tr("exit %1").arg(*step.exitCode) : Tr::tr("did not finish");
}

Finding lastCommand(const Step &step)
{
    const QString title = !step.ok   ? Tr::tr("A command is still running")
                          : *step.ok ? Tr::tr("The last command succeeded")
                                     : Tr::tr("The last command failed");
    return {stepTone(step), title, stepTitle(step)};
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
        return note;
    }
}

QString stepDetail(const Step &step)
{
    const bool isCommand = step.kind == StepKind::Exec;
    const bool takesTime = (isCommand && step.bgId.empty()) || step.kind == StepKind::Takeover;
    const bool isSpeech = step.kind == StepKind::Takeover || step.kind == StepKind::Review
                          || step.kind == StepKind::Report || step.kind == StepKind::Note;
    return dotted({clockText(step.at), takesTime && step.ms ? durationText(Millis(*step.ms)) : QString(),
                   isCommand ? outcome(step) : QString(), isSpeech ? quoted(step.summary) : QString(),
                   plainLine(step.lost)});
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

std::vector<Finding> findingsOf(const std::vector<Step> &steps)
{
    const auto answer =
        std::find_if(steps.rbegin(), steps.rend(), [](const Step &step) { return step.kind == StepKind::Report; });
    int commands = 0;
    int failures = 0;
    int pictured = 0;
    const Step *last = nullptr;
    const Step *lastFailure = nullptr;
    const Step *lastPictured = nullptr;
    for (auto step = answer.base(); step != steps.end(); ++step) {
        if (step->kind != StepKind::Exec)
            continue;
        ++commands;
        last = &*step;
        if (hasFailed(*step)) {
            ++failures;
            lastFailure = last;
        }
        if (!step->media.empty()) {
            ++pictured;
            lastPictured = last;
        }
    }

    const QString since = answer == steps.rend() ? Tr::tr("since the box started") : Tr::tr("since your last answer");
    if (!last)
        return {{Tone::Attention, Tr::tr("No command was run"), since}};
    const QString ran = Tr::tr("%n command(s)", nullptr, commands);
    std::vector<Finding> findings;
    if (lastFailure)
        findings.push_back({Tone::Attention, Tr::tr("%1, %2 failed").arg(ran).arg(failures),
                            Tr::tr("latest failure: %1").arg(stepTitle(*lastFailure))});
    else
        findings.push_back({Tone::Good, Tr::tr("%1, none failed").arg(ran), since});
    findings.push_back(lastCommand(*last));
    if (lastPictured)
        findings.push_back({Tone::Accent, Tr::tr("%n step(s) changed the screen", nullptr, pictured),
                            Tr::tr("latest: %1").arg(stepTitle(*lastPictured))});
    return findings;
}

} // namespace vitrine::ui
