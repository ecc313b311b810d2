#include "screend/take.h"

namespace vitrine::screend {
namespace {

// The look from before the change shows for long enough to be seen.
constexpr Millis openingTime = 400ms;

} // namespace

Take::Take(EventLoop &loop, StepJudge &judge, Snapshot opening, Done<Film> started)
    : m_loop(loop)
    , m_judge(judge)
    , m_opening(std::move(opening))
    , m_started(std::move(started))
{}

void Take::beginStream(Millis lead)
{
    m_stream = std::make_shared<PatchStream>(m_loop, m_opening);
    m_origin = m_endedAt.value_or(m_loop.clock().steady()) - lead;
}

Millis Take::elapsed() const
{
    return std::chrono::duration_cast<Millis>(m_endedAt.value_or(m_loop.clock().steady()) - m_origin);
}

void Take::roll()
{
    if (std::exchange(m_isRolling, true))
        return;
    if (!m_stream)
        beginStream(0ms);
    m_opening = m_otherBlink = nullptr;
    Film film;
    film.attached.fds.push_back(TRY_ASYNC(m_started, m_stream->open()));
    m_started(std::move(film));
}

void Take::see(const Snapshot &screen)
{
    if (!m_isRolling)
        return watchForChange(screen);
    m_hasSkippedFrame = m_stream->isBehind() && !m_endedAt;
    if (!m_hasSkippedFrame && wantsFrames())
        m_stream->add(screen, elapsed());
}

void Take::watchForChange(const Snapshot &screen)
{
    const Rect changed = screen == m_opening ? Rect() : difference(*m_opening, *screen);
    if (m_stream) {
        const bool staysSmall = Blink::isSmall(changed) && Blink::isSmall(difference(*m_stream->last(), *screen));
        m_stream->add(screen, elapsed());
        if (!staysSmall)
            roll();
        return;
    }
    if (changed.isEmpty() || (m_otherBlink && *m_otherBlink == *screen))
        return;
    beginStream(openingTime);
    m_stream->add(screen, elapsed());
    m_judge.compare(m_opening, screen,
                    [self = shared_from_this(), screen](bool isChange) { self->decide(screen, isChange); });
}

void Take::decide(const Snapshot &suspect, bool changed)
{
    if (m_isRolling)
        return;
    if (changed) {
        roll();
    } else {
        m_otherBlink = suspect;
        const Snapshot latest = std::exchange(m_stream, nullptr)->last();
        watchForChange(latest);
    }
    conclude();
}

void Take::end(const Snapshot &last, std::function<void(bool)> verdict)
{
    m_endedAt = m_loop.clock().steady();
    if (last)
        see(last);
    m_verdict = std::move(verdict);
    conclude();
}

void Take::conclude()
{
    if (!m_verdict || (m_stream && !m_isRolling))
        return;
    if (m_isRolling)
        std::exchange(m_stream, nullptr)->addEnd(elapsed());
    else
        m_started(Film());
    std::exchange(m_verdict, nullptr)(m_isRolling);
}

} // namespace vitrine::screend
