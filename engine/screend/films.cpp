#include "screend/films.h"

#include <algorithm>

namespace vitrine::screend {
namespace {

constexpr std::size_t maxTakes = 8;
constexpr Millis frameTime = 66ms;
// Until the first change, which may be a mere flash.
constexpr Millis watchTime = 25ms;

} // namespace

Films::Films(EventLoop &loop, Display &display, StepJudge &judge)
    : m_loop(loop)
    , m_display(display)
    , m_judge(judge)
    , m_damageWatch(display.becameStale.listen([this] { lookSoon(); }))
{}

void Films::start(FilmStep request, Done<Film> done)
{
    m_display.withSnapshot([this, request = std::move(request), done = std::move(done)](Session &session,
                                                                                        const Result<Snapshot> &read) {
        const Snapshot screen = TRY_ASYNC(done, read);
        stop(request.step);
        // The engine keeps in mind that these rolled.
        std::erase_if(m_running, [](const auto &entry) { return !entry.second.take->wantsFrames(); });
        if (m_running.size() >= maxTakes)
            return done(Error{ErrorCode::NoCapacity, "Too many steps are being recorded."});
        const auto take =
            std::make_shared<Take>(m_loop, m_judge, request.fromNow ? screen : m_judge.firstLook(request.step), done);
        m_running[request.step] = {take, !request.fromNow};
        if (request.atOnce)
            take->roll();
        take->see(screen);
        // Drawing during that read was reported before there was a take to want it.
        if (session.capture.isStale())
            lookSoon();
    });
}

// In turn with the requests that wait for the display.
void Films::cut(std::string step)
{
    m_display.withSession([this, step = std::move(step)](Session &) { stop(step); });
}

void Films::stop(const std::string &step)
{
    if (const auto entry = m_running.extract(step))
        entry.mapped().take->end(nullptr, [](bool) {});
}

void Films::endStep(const std::string &step, const Snapshot &screen, const std::function<void(bool)> &verdict)
{
    const Snapshot before = m_judge.firstLook(step);
    m_judge.forget(step);
    const auto entry = m_running.extract(step);
    if (!entry)
        return m_judge.compare(before, screen, verdict);
    entry.mapped().take->end(screen, [this, before, screen, verdict, covers = entry.mapped().coversStep](bool rolled) {
        if (rolled || covers)
            verdict(rolled);
        else
            m_judge.compare(before, screen, verdict);
    });
}

void Films::lookSoon()
{
    std::optional<Millis> pause;
    for (const auto &[step, running] : m_running) {
        if (running.take->wantsFrames())
            pause = std::min(pause.value_or(frameTime), running.take->isRolling() ? frameTime : watchTime);
    }
    if (!pause || m_nextLook)
        return;
    const auto wait = std::chrono::duration_cast<Millis>(m_lastLook + *pause - m_loop.clock().steady());
    m_nextLook = m_loop.after(std::max(wait, 0ms), [this] {
        m_nextLook.reset();
        m_lastLook = m_loop.clock().steady();
        m_display.withSnapshot([this](Session &, const Result<Snapshot> &screen) {
            if (screen)
                show(*screen);
        });
    });
}

void Films::show(const Snapshot &screen)
{
    bool isAnyBehind = false;
    for (const auto &[step, running] : m_running) {
        running.take->see(screen);
        isAnyBehind = isAnyBehind || running.take->hasSkippedFrame();
    }
    // It may have been the last change, and no report of damage would bring it back.
    if (isAnyBehind)
        lookSoon();
}

} // namespace vitrine::screend
