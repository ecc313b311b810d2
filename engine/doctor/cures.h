// Which of the doctor's cures a program can carry out.
#pragma once

#include <string>
#include <string_view>

namespace vitrine::doctor {

// The shell command that `cure` ends in, if it mends the machine. Empty for advice, and for a command that chooses for
// the person or only changes their shell.
std::string runnableCommand(std::string_view cure);

} // namespace vitrine::doctor
