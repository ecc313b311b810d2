// The video of one step. It has several parts if it was paused, or if the recorder or the screen died.
#pragma once

#include "screen/screens.h"
#include "screen/transcoder.h"

namespace vitrine {

class Recording
{
public:
    struct Context
    {
        EventLoop &loop;
        Boxes &boxes;
        Timeline &timeline;
        ServedFiles &files;
        Transcoder &transcoder;
    };

    struct Rules
    {
        bool atOnce = false;            // without waiting for a change
        std::optional<Millis> longest;  // from the first change
        std::function<bool()> isWanted; // asked once, at the first change
    };

    Recording(const Context &context, BoxPtr box, std::string stepId, Rules rules);

    // Stores the parts whose recorders ended with an earlier engine.
    static void salvage(const Context &context);

    // Asks the screen, if it is on, for a part. It opens on the step's first look, or `fromNow`.
    void roll(bool fromNow);
    void setPaused(bool paused);
    bool isPaused() const { return m_isPaused; }
    bool sawChange() const { return m_sawChange; }
    // For a step whose end the screen has been told of. `done` comes in a later turn, once every part is stored.
    void finish(std::function<void()> done);

private:
    void startPart(Result<screend::Film> film);
    Result<void> startRecorder(int patches);
    void endPart(const std::string &path, const Result<Transcoded> &video);
    void cut();
    void giveUp(std::string_view why);
    void checkFinished();

    Context m_context;
    BoxPtr m_box;
    std::string m_stepId;
    Rules m_rules;
    std::map<std::string, std::unique_ptr<CodecRun>> m_recorders; // by file, until that is stored
    int m_asked = 0;
    int m_restarts = 0;
    bool m_sawChange = false;
    bool m_isPaused = false;
    bool m_isOver = false;
    bool m_isEnding = false;
    Registration m_cap;
    std::function<void()> m_finished;
    Guard m_guard;
};

} // namespace vitrine
