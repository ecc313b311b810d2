#include "review/waits.h"

namespace vitrine {

Waits::Waits(EventLoop &loop)
    : m_loop(loop)
{}

void Waits::add(const std::string &requestId, Millis time, const Cancellation &cancellation,
                const std::function<void()> &finish)
{
    if (time == 0ms || cancellation.isCancelled())
        return finish();
    const std::uint64_t key = ++m_lastKey;
    const auto end = [this, key, finish] {
        const auto ended = m_waits.extract(key);
        finish();
    };
    m_waits[key] = {m_answered.listen([end, requestId](const std::string &id) {
                        if (id == requestId)
                            end();
                    }),
                    m_loop.after(time, end), cancellation.whenCancelled(end)};
}

} // namespace vitrine
