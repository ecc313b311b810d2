// How the screen looked when each running step began.
#pragma once

#include "screend/image.h"

#include <deque>
#include <string>

namespace vitrine::screend {

// An engine that dies never ends its steps, so the oldest are forgotten beyond these bounds.
class StepMemory
{
public:
    static constexpr std::size_t maxSteps = 256;
    static constexpr std::size_t maxBytes = 64 << 20; // steps that began on the same snapshot share it

    void remember(const std::string &step, Snapshot snapshot);
    // Null for one that is not known.
    Snapshot find(const std::string &step) const;
    void forget(const std::string &step);

private:
    std::size_t byteCount() const;

    std::deque<std::pair<std::string, Snapshot>> m_steps; // oldest first
};

} // namespace vitrine::screend
