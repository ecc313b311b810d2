#include "screend/step_memory.h"

#include <algorithm>

namespace vitrine::screend {

void StepMemory::remember(const std::string &step, Snapshot snapshot)
{
    forget(step);
    m_steps.emplace_back(step, std::move(snapshot));
    while (m_steps.size() > maxSteps || (m_steps.size() > 1 && byteCount() > maxBytes))
        m_steps.pop_front();
}

Snapshot StepMemory::find(const std::string &step) const
{
    const auto found =
        std::find_if(m_steps.begin(), m_steps.end(), [&](const auto &entry) { return entry.first == step; });
    return found == m_steps.end() ? nullptr : found->second;
}

void StepMemory::forget(const std::string &step)
{
    std::erase_if(m_steps, [&](const auto &entry) { return entry.first == step; });
}

// Steps that share a snapshot are neighbours, as a snapshot is current only once.
std::size_t StepMemory::byteCount() const
{
    std::size_t bytes = 0;
    const Image *previous = nullptr;
    for (const auto &[step, snapshot] : m_steps) {
        bytes += snapshot.get() == previous ? 0 : snapshot->byteCount();
        previous = snapshot.get();
    }
    return bytes;
}

} // namespace vitrine::screend
