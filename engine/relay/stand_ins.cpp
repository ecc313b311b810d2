#include "relay/stand_ins.h"

#include "core/files.h"
#include "core/text.h"
#include "protocol/relay_messages.h"

#include <algorithm>
#include <utility>

namespace vitrine::relay {
namespace {

constexpr std::uint32_t rangeStart = boxAddress & 0xFFFE0000U;
constexpr std::uint32_t rangeSize = 1U << 17U;
constexpr std::size_t slotBytes = 280; // "NUMBER NAME", then zeros

// None ends in 0 or 255, which some programs refuse. They come round again only long after their names are forgotten.
std::uint32_t addressNumbered(std::uint64_t number)
{
    constexpr std::uint64_t perBlock = 254;
    constexpr std::uint64_t blocks = rangeSize / 256 - 1; // the first has the box and its name server
    return rangeStart + std::uint32_t((1 + number / perBlock % blocks) * 256 + 1 + number % perBlock);
}

} // namespace

StandIns::StandIns(std::string file)
    : m_file(std::move(file))
{}

bool StandIns::covers(std::uint32_t address)
{
    return address - rangeStart < rangeSize;
}

void StandIns::load()
{
    if (std::exchange(m_isLoaded, true))
        return;
    const std::string slots = readFile(m_file).valueOr("");
    for (const std::string_view slot : split(slots, '\0')) {
        const std::vector<std::string_view> words = split(slot, ' ');
        if (const auto number = words.size() == 2 ? parseInteger(words[0]) : std::nullopt)
            remember(*number, std::string(words[1]));
    }
}

void StandIns::remember(std::uint64_t number, const std::string &name)
{
    m_addresses[name] = addressNumbered(number);
    m_names[addressNumbered(number)] = name;
    m_next = std::max(m_next, number + 1);
}

std::uint32_t StandIns::addressOf(const std::string &name)
{
    load();
    if (const auto known = m_addresses.find(name); known != m_addresses.end())
        return known->second;
    const std::uint64_t number = m_next;
    if (number >= capacity) {
        if (const auto oldest = m_names.extract(addressNumbered(number - capacity)))
            m_addresses.erase(oldest.mapped());
    }
    remember(number, name);

    // On a full disk the box still gets its address; only a later relay would not know it.
    std::string slot = concat(number, ' ', name);
    slot.resize(slotBytes);
    if (!m_slots) {
        if (Result<UniqueFd> file = openFile(m_file, O_WRONLY | O_CREAT))
            m_slots = file.take();
    }
    if (m_slots && lseek(m_slots.get(), off_t(number % capacity * slotBytes), SEEK_SET) >= 0)
        (void)writeAll(m_slots.get(), slot);
    return addressNumbered(number);
}

std::optional<std::string> StandIns::nameAt(std::uint32_t address)
{
    load();
    const auto known = m_names.find(address);
    return known == m_names.end() ? std::nullopt : std::optional(known->second);
}

} // namespace vitrine::relay
