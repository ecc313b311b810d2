// A box's screen sandbox, which starts when the first X client or viewer wants it, and again if it has ended.
#pragma once

#include "keeper/box_record.h"
#include "keeper/live_sandbox.h"

namespace vitrine::keeper {

class ScreenSlot
{
public:
    // `changed` is called when the screen has started or ended. A screen that an earlier keeper left is picked up.
    ScreenSlot(Context &context, BoxRecord &record, bool mayBeRunning, std::function<void()> changed);

    // From now on a connection to `display`, the box's listening X socket, starts the screen.
    void serve(UniqueFd display, int boxPidFd);
    void start(Done<void> done);
    Result<void> setFrozen(bool frozen) { return m_sandbox ? m_sandbox->setFrozen(frozen) : Result<void>(); }
    // Ends the screen for good.
    void close();

    bool isOn() const { return m_sandbox && m_isSetUp; }
    bool hasProcesses() const { return bool(m_sandbox); }

private:
    Result<void> launch();
    void finishStart(const Result<void> &outcome);
    void handleEnd();
    void watchDisplay();
    void turnAwayClients();

    Context &m_context;
    BoxRecord &m_record;
    std::function<void()> m_changed;
    UniqueFd m_display;
    int m_boxPidFd = -1;
    UniqueFd m_log;
    std::unique_ptr<LiveSandbox> m_sandbox;
    bool m_isSetUp = false;
    std::vector<Done<void>> m_waiting;
    Registration m_watch;
};

} // namespace vitrine::keeper
