// One film of a step: it waits for the screen to change, then passes every frame on, from the one before the change.
#pragma once

#include "protocol/screend_messages.h"
#include "screend/patch_stream.h"
#include "screend/step_judge.h"

namespace vitrine::screend {

class Take : public std::enable_shared_from_this<Take>
{
public:
    // `started` gets the stream when the film begins to roll, or nothing if it ends without.
    Take(EventLoop &loop, StepJudge &judge, Snapshot opening, Done<Film> started);

    void roll();
    void see(const Snapshot &screen);
    // `last` may be null. `verdict` says whether the film rolled, which can take a blink or two to find out.
    void end(const Snapshot &last, std::function<void(bool rolled)> verdict);

    bool isRolling() const { return m_isRolling; }
    bool wantsFrames() const { return !m_stream || !m_stream->isBroken(); }
    bool hasSkippedFrame() const { return m_hasSkippedFrame; }

private:
    void watchForChange(const Snapshot &screen);
    void decide(const Snapshot &suspect, bool changed);
    void beginStream(Millis lead);
    Millis elapsed() const;
    void conclude();

    EventLoop &m_loop;
    StepJudge &m_judge;
    Snapshot m_opening;
    Snapshot m_otherBlink; // the opening look, with the cursor in its other state
    Done<Film> m_started;
    // Until the film rolls, it is only there while a small change is in doubt, and holds the frames meanwhile.
    std::shared_ptr<PatchStream> m_stream;
    std::chrono::nanoseconds m_origin{};
    std::optional<std::chrono::nanoseconds> m_endedAt;
    std::function<void(bool)> m_verdict;
    bool m_isRolling = false;
    bool m_hasSkippedFrame = false;
};

} // namespace vitrine::screend
