// Keeps Openbox running, and has it look after the windows that came before it did.
#pragma once

#include "screend/display.h"
#include "screend/supervisor.h"

namespace vitrine::screend {

class WindowManager
{
public:
    WindowManager(EventLoop &loop, Supervisor &supervisor, Display &display);
    ~WindowManager();

    Result<void> start();

private:
    class Greeting;

    Result<void> launch();
    void launchAndGreet();
    void restart(const std::string &account);
    void greet(Session &session);

    EventLoop &m_loop;
    Supervisor &m_supervisor;
    Display &m_display;
    RestartBudget m_budget;
    bool m_isStarting = false;
    std::unique_ptr<Greeting> m_greeting;
    Registration m_restart;
    Registration m_connectionWatch;
    Registration m_disconnectionWatch;
};

} // namespace vitrine::screend
