// A pseudo-terminal for a command, from boxd's side.
#pragma once

#include "boxd/output_source.h"

#include <sys/types.h>

namespace vitrine::boxd {

class Terminal : public OutputSource
{
public:
    Terminal(EventLoop &loop, Listener listener);

    // Returns the end for the command.
    Result<UniqueFd> open(const TerminalSize &size);
    Result<UniqueFd> openKeyboard() const;
    void resize(const TerminalSize &size) const;
    // The process group that Ctrl-C would reach; not positive when there is none.
    pid_t foregroundGroup() const;

    // Until this is called the terminal stays open, since the command may close it and open /dev/tty later.
    void commandEnded() { m_peer.reset(); }

    void setPaused(bool paused) override;
    void drain() override;
    bool isOpen() const override { return bool(m_master); }

private:
    EventLoop &m_loop;
    Listener m_listener;
    UniqueFd m_master;
    UniqueFd m_peer;
    Registration m_readable;
};

} // namespace vitrine::boxd
