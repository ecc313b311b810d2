#include "screend/window_manager.h"

#include "core/files.h"
#include "core/text.h"
#include "resources.h"
#include "screend/windows.h"
#include "screend/x_server.h"

namespace vitrine::screend {
namespace {

constexpr const char *configurationFile = "/tmp/openbox.xml";
constexpr const char *logFile = "/tmp/.cache/openbox/openbox.log";
constexpr Millis firstPause = 10ms;
constexpr Millis longestPause = 10s;

void tellManager(XConnection &x, xcb_window_t window, std::string_view message, std::uint32_t argument = 0)
{
    xcb_client_message_event_t event{XCB_CLIENT_MESSAGE, 32, 0, window, x.atom(message), {}};
    event.data.data32[0] = argument;
    xcb_send_event(x.get(), 0, x.root(), XCB_EVENT_MASK_SUBSTRUCTURE_REDIRECT, reinterpret_cast<const char *>(&event));
    x.flush();
}

// The last of the windows that a property of the root lists, or none.
xcb_window_t lastWindowIn(XConnection &x, std::string_view property)
{
    const std::vector<xcb_window_t> windows = windowsIn(x, property);
    return windows.empty() ? xcb_window_t(XCB_NONE) : windows.back();
}

// Openbox takes on the windows that it finds when it starts, but gives none of them the keyboard.
void focusTopWindow(XConnection &x)
{
    constexpr std::uint32_t onBehalfOfThePerson = 2;
    const xcb_window_t top = lastWindowIn(x, "_NET_CLIENT_LIST_STACKING");
    if (top != XCB_NONE && lastWindowIn(x, "_NET_ACTIVE_WINDOW") != top)
        tellManager(x, top, "_NET_ACTIVE_WINDOW", onBehalfOfThePerson);
}

} // namespace

// Finds out when Openbox has started, by asking for the frame size of a window that is never shown. The question is
// repeated, because Openbox overlooks what it received while starting, such as a new window, until more arrives.
class WindowManager::Greeting
{
public:
    Greeting(EventLoop &loop, XConnection &x, std::function<void()> answered)
        : m_loop(loop)
        , m_x(x)
        , m_window(x.createHiddenWindow())
    {
        m_events = x.eventArrived.listen([this, answered = std::move(answered)](const xcb_generic_event_t &event) {
            if (event.response_type == XCB_PROPERTY_NOTIFY
                && reinterpret_cast<const xcb_property_notify_event_t &>(event).window == m_window)
                m_answer = m_loop.after(0ms, answered);
        });
        ask(firstPause);
    }

    ~Greeting()
    {
        m_events.reset();
        xcb_destroy_window(m_x.get(), m_window);
        m_x.flush();
    }

private:
    void ask(Millis pause)
    {
        tellManager(m_x, m_window, "_NET_REQUEST_FRAME_EXTENTS");
        if (pause < longestPause)
            m_repeat = m_loop.after(pause, [this, pause] { ask(pause * 5 / 4); });
    }

    EventLoop &m_loop;
    XConnection &m_x;
    xcb_window_t m_window;
    Registration m_events;
    Registration m_repeat;
    Registration m_answer;
};

WindowManager::WindowManager(EventLoop &loop, Supervisor &supervisor, Display &display)
    : m_loop(loop)
    , m_supervisor(supervisor)
    , m_display(display)
    , m_budget(loop.clock())
    , m_connectionWatch(display.connected.listen([this](Session &session) { greet(session); }))
    , m_disconnectionWatch(display.disconnecting.listen([this] { m_greeting.reset(); }))
{}

WindowManager::~WindowManager() = default;

Result<void> WindowManager::start()
{
    TRY(writeAtomically(configurationFile, resource("screen/openbox.xml")));
    // A box could make Openbox's own log grow until /tmp is full.
    TRY(makeFolders(parentOf(logFile)));
    TRY(checked(symlink("/dev/null", logFile), "switch off Openbox's log"));
    // Loading it any sooner would slow the X server's start, which the box's first client is waiting for.
    m_display.withSession([this](Session &) { launchAndGreet(); });
    return {};
}

Result<void> WindowManager::launch()
{
    m_isStarting = true;
    const Command command{
        .argv = {"openbox", "--sm-disable", "--config-file", configurationFile},
        .environment = {{concat("DISPLAY=", displayName), "HOME=/tmp", "LANG=C.UTF-8", "PATH=/usr/bin:/bin"}}};
    return m_supervisor.start("Openbox", command, [this](const std::string &account) {
        m_restart = m_loop.after(recoveryPause, [this, account] { restart(account); });
    });
}

// Giving up leaves the screen usable, and is right when the box has put a window manager of its own in place.
void WindowManager::restart(const std::string &account)
{
    logIncident(account);
    m_isStarting = false;
    m_greeting.reset();
    if (!m_budget.spend())
        return logIncident("Openbox keeps ending, so the screen goes on without it.");
    launchAndGreet();
}

void WindowManager::launchAndGreet()
{
    if (const Result<void> launched = launch(); !launched)
        return logIncident(launched.error().message);
    m_display.withSession([this](Session &session) { greet(session); });
}

void WindowManager::greet(Session &session)
{
    if (!m_isStarting || m_greeting)
        return;
    m_greeting = std::make_unique<Greeting>(m_loop, session.x, [this, &session] {
        m_isStarting = false;
        m_greeting.reset();
        focusTopWindow(session.x);
    });
}

} // namespace vitrine::screend
