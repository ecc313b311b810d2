#include "doctor/cures.h"

#include "core/text.h"

namespace vitrine::doctor {

// Only the first colon counts: after it may come a path, which can hold any text.
std::string runnableCommand(std::string_view cure)
{
    const std::size_t colon = cure.find(": ");
    const std::string_view command = colon == std::string_view::npos ? "" : cure.substr(colon + 2);
    if (constexpr std::string_view install = "sudo apt-get install "; command.starts_with(install))
        return concat(install, "--yes ", command.substr(install.size()));
    for (const std::string_view start : {"sudo ", "printf ", "vitrine image build "}) {
        if (command.starts_with(start))
            return std::string(command);
    }
    return {};
}

} // namespace vitrine::doctor
