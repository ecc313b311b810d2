// The addresses that a box is given for names, so that each of its connections says which name it is for.
#pragma once

#include "core/unique_fd.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace vitrine::relay {

// It remembers the last `capacity` names, also in a file: programs in the box hold on to addresses when a relay dies.
class StandIns
{
public:
    static constexpr std::uint32_t capacity = 4096;

    explicit StandIns(std::string file);

    static bool covers(std::uint32_t address);
    std::uint32_t addressOf(const std::string &name);
    std::optional<std::string> nameAt(std::uint32_t address);

private:
    void load();
    void remember(std::uint64_t number, const std::string &name);

    std::string m_file;
    UniqueFd m_slots; // the file, once a name has been added
    bool m_isLoaded = false;
    std::uint64_t m_next = 0; // names are numbered as they come
    std::map<std::string, std::uint32_t> m_addresses;
    std::map<std::uint32_t, std::string> m_names;
};

} // namespace vitrine::relay
