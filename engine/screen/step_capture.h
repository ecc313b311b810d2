// Keeps a screenshot and a recording for each step during which the screen changes.
#pragma once

#include "boxes/life_cycle.h"
#include "screen/screens.h"
#include "screen/transcoder.h"

namespace vitrine {

class Recording;

class StepCapture
{
public:
    // What a command did may take this long to appear.
    static constexpr Millis settleTime = 600ms;

    StepCapture(EventLoop &loop, LifeCycle &lifeCycle, Boxes &boxes, Timeline &timeline, Screens &screens,
                ServedFiles &files, Transcoder &transcoder);
    ~StepCapture();

    // Keeps what the last engine had recorded when it ended, and goes on with the steps that still run.
    void restore();

    // `ready` is called once the screen's present look is noted, or cannot be: a broken screen never holds up a step.
    void begin(const BoxPtr &box, const std::string &stepId, const std::function<void()> &ready);
    // The picture follows after the settle time, or when the next step begins.
    void end(const BoxPtr &box, const std::string &stepId);
    // Takes the pictures that are due now.
    void hurry(const BoxPtr &box);
    // The same for every box. Whether all that belongs to steps that have ended is stored by now.
    bool finishEnded();
    // For a box that is about to go: ends every capture, and is done once all of it is stored.
    void settle(const BoxPtr &box, const std::function<void()> &done);

    // A takeover's step. The agent's input stops here, and end() lets go of the keys that the person holds.
    void beginTakeover(const BoxPtr &box, const std::string &stepId);
    // These two fail without a takeover.
    Result<void> setPaused(const BoxPtr &box, bool paused);
    Result<bool> isPaused(const Box &box) const;

    // The agent's own recording, which is a step of its own from its start.
    void startRecording(const BoxPtr &box, Step step, const Done<void> &done);
    // Gives the step with its media. Also for stopping it on the agent's behalf.
    void stopRecording(const BoxPtr &box, const Done<Step> &done);
    bool isRecording(const Box &box) const;

private:
    enum class Kind { Command, Takeover, Own };
    struct Capture;
    using CapturePtr = std::shared_ptr<Capture>;

    CapturePtr open(const BoxPtr &box, const std::string &stepId, Kind kind);
    void noteLook(const CapturePtr &capture, const std::function<void()> &ready);
    void stopOnceForgotten(Capture &capture);
    void followScreen(const Box &box);
    void take(const CapturePtr &capture);
    void endAll(const BoxPtr &box);
    std::vector<CapturePtr> capturesOf(const Box &box) const;
    CapturePtr findOpen(const Box &box, Kind kind) const;

    EventLoop &m_loop;
    Boxes &m_boxes;
    Timeline &m_timeline;
    Screens &m_screens;
    ServedFiles &m_files;
    Transcoder &m_transcoder;
    std::multimap<std::string, CapturePtr> m_captures; // by box, until all of each is stored
    Registration m_boxChanged;
    Registration m_boxEnding;
    Guard m_guard;
};

} // namespace vitrine
