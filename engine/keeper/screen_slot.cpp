#include "keeper/screen_slot.h"

#include "core/files.h"
#include "core/log.h"
#include "core/text.h"
#include "core/unix_socket.h"
#include "protocol/screend_messages.h"

#include <sys/mman.h>

namespace vitrine::keeper {
namespace {

// A box that keeps ending its screen gets a new one no more often than this.
constexpr Millis restartPause = 250ms;
constexpr int logBytes = 8192;

// A file of fixed size needs no reader, and a screen cannot fill a disk through it.
Result<UniqueFd> boundedLog()
{
    UniqueFd log =
        TRY(checkedFd(memfd_create("screen.log", MFD_CLOEXEC | MFD_ALLOW_SEALING), "create the screen's log"));
    TRY(checked(ftruncate(log.get(), logBytes), "size the screen's log"));
    TRY(checked(fcntl(log.get(), F_ADD_SEALS, F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL), "seal the screen's log"));
    return log;
}

std::string endOfLog(int log)
{
    std::string text(logBytes, '\0');
    if (pread(log, text.data(), text.size(), 0) < 0)
        return {};
    return std::string(utf8Tail(text.c_str(), 1000));
}

} // namespace

ScreenSlot::ScreenSlot(Context &context, BoxRecord &record, bool mayBeRunning, std::function<void()> changed)
    : m_context(context)
    , m_record(record)
    , m_changed(std::move(changed))
{
    if (!mayBeRunning)
        return;
    Cgroup cgroup(record.screenCgroups, m_record.screenCgroupName());
    if (std::optional<Child> process = findListener(context.folder.screendSocket(record.spec.id))) {
        m_sandbox = std::make_unique<LiveSandbox>(context.loop, std::move(*process), std::move(cgroup),
                                                  [this] { handleEnd(); });
        m_isSetUp = true;
    }
}

void ScreenSlot::serve(UniqueFd display, int boxPidFd)
{
    m_display = std::move(display);
    m_boxPidFd = boxPidFd;
    if (!m_sandbox)
        watchDisplay();
}

void ScreenSlot::watchDisplay()
{
    m_watch = m_context.loop.whenReadable(m_display.get(), [this] { start(logFailure<void>); });
}

void ScreenSlot::start(Done<void> done)
{
    if (!m_display)
        return done(Error{ErrorCode::BoxStopped, "The box is not running.", "Start a new one."});
    if (isOn())
        return done({});
    m_waiting.push_back(std::move(done));
    if (m_sandbox)
        return;
    m_watch.reset();
    if (const Result<void> launched = launch(); !launched) {
        finishStart(launched);
        turnAwayClients();
    }
}

Result<void> ScreenSlot::launch()
{
    m_record.screenCgroups = m_context.cgroups;
    TRY(m_record.save(m_context.folder.box(m_record.spec.id)));
    Cgroup cgroup(m_record.screenCgroups, m_record.screenCgroupName());
    TRY(cgroup.create(screenLimits()));
    m_log = TRY(boundedLog());

    SandboxSpec spec = screenPlan(m_record.spec);
    spec.shareIpcWith = m_boxPidFd;
    spec.program = TRY(m_context.programs.get(m_record.spec.screendProgram));
    spec.descriptors = {{STDIN_FILENO, m_context.null.get()},
                        {STDOUT_FILENO, m_context.null.get()},
                        {STDERR_FILENO, m_log.get()},
                        {screend::displayFd, m_display.get()}};
    m_sandbox = TRY(LiveSandbox::start(
        m_context, std::move(spec), std::move(cgroup), m_context.folder.screendSocket(m_record.spec.id),
        screend::controlFd, [this](const Result<void> &outcome) { finishStart(outcome); }, [this] { handleEnd(); }));
    return {};
}

void ScreenSlot::finishStart(const Result<void> &outcome)
{
    m_isSetUp = bool(outcome);
    if (m_isSetUp)
        m_changed();
    for (const Done<void> &done : std::exchange(m_waiting, {}))
        done(outcome);
}

void ScreenSlot::handleEnd()
{
    m_sandbox.reset();
    m_isSetUp = false;
    if (m_display) {
        logLine(concat("The screen of ", m_record.spec.id, " ended. Its last words: ", endOfLog(m_log.get())));
        turnAwayClients();
    }
    m_log.reset();
    m_changed();
}

// Those who were waiting for a screen that failed get an error, not a hang or an endless series of restarts.
void ScreenSlot::turnAwayClients()
{
    setNonBlocking(m_display.get());
    for (int turnedAway = 0; turnedAway < 256 && acceptConnection(m_display.get());)
        ++turnedAway;
    m_watch = m_context.loop.after(restartPause, [this] { watchDisplay(); });
}

void ScreenSlot::close()
{
    m_watch.reset();
    m_display.reset();
    if (m_sandbox)
        m_sandbox->kill();
}

} // namespace vitrine::keeper
