#include "screend/step_judge.h"

namespace vitrine::screend {
namespace {

// Each doubt holds on to a picture of the screen.
constexpr std::size_t maxDoubts = 12;

} // namespace

StepJudge::StepJudge(EventLoop &loop, Size emptyScreen, std::function<void()> look)
    : m_loop(loop)
    , m_emptyScreen(emptyScreen)
    , m_look(std::move(look))
{}

void StepJudge::begin(const std::string &step, Snapshot screen)
{
    m_steps.remember(step, std::move(screen));
    // Steps that tick and untick a box would look like blinking, so from now on only a cursor's shape is believed.
    for (auto next = m_doubts.begin(); next != m_doubts.end();) {
        if (const auto doubt = next++; !doubt->blink.hasCursorShape())
            settle(doubt, true);
    }
}

Snapshot StepJudge::firstLook(const std::string &step) const
{
    const Snapshot known = m_steps.find(step);
    return known ? known : std::make_shared<Image>(m_emptyScreen);
}

void StepJudge::compare(const Snapshot &before, const Snapshot &screen, std::function<void(bool)> verdict)
{
    const Rect changed = before == screen ? Rect() : difference(*before, *screen);
    if (changed.isEmpty())
        return verdict(false);
    std::optional<Blink> blink = Blink::suspect(*before, *screen, changed);
    if (!blink)
        return verdict(true);
    if (m_cursor && m_cursor->isSameAs(*blink))
        return verdict(false);

    if (m_doubts.size() >= maxDoubts)
        settle(m_doubts.begin(), true);
    waitForTurn(m_doubts.insert(m_doubts.end(), {std::move(*blink), std::move(verdict)}));
    lookSoon(); // the screen may have gone stale already
}

void StepJudge::screenBecameStale()
{
    if (!m_doubts.empty())
        lookSoon();
}

void StepJudge::observe(const Image &screen)
{
    for (auto next = m_doubts.begin(); next != m_doubts.end();) {
        const auto doubt = next++;
        if (!doubt->blink.observe(screen))
            continue;
        if (!doubt->blink.isConfirmed()) {
            waitForTurn(doubt);
            continue;
        }
        if (doubt->blink.hasCursorShape())
            m_cursor = doubt->blink;
        settle(doubt, false);
    }
}

void StepJudge::lookSoon()
{
    if (m_nextLook)
        return;
    m_nextLook = m_loop.after(pauseBetweenLooks, [this] {
        m_nextLook.reset();
        m_look();
    });
}

void StepJudge::waitForTurn(Doubts::iterator doubt)
{
    doubt->deadline = m_loop.after(patience, [this, doubt] { settle(doubt, true); });
}

void StepJudge::settle(Doubts::iterator doubt, bool changed)
{
    const auto verdict = std::move(doubt->verdict);
    m_doubts.erase(doubt);
    if (m_doubts.empty())
        m_nextLook.reset();
    verdict(changed);
}

} // namespace vitrine::screend
