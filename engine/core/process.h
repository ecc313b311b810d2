// Starting other programs, and finding Vitrine's own.
#pragma once

#include "core/unique_fd.h"

#include <sys/types.h>

namespace vitrine {

struct Command
{
    std::vector<std::string> argv; // argv[0] is looked up in PATH unless it holds a slash
    // Descriptor `first` in the program is a copy of `second` here. Of the others, 0 to 2 are /dev/null; the rest
    // close.
    std::vector<std::pair<int, int>> descriptors;
    std::optional<std::vector<std::string>> environment; // "NAME=value"; by default this process's
    bool newSession = false;                             // out of reach of this terminal's signals
};

// A started program. The descriptor becomes readable when it ends; then call wait().
struct Child
{
    pid_t pid = 0;
    UniqueFd pidFd;

    void sendSignal(int signal) const;
    // Blocks. The exit code, or 128 plus the number of the signal that ended it.
    int wait() const;
};

// The program starts with default signal handling and no signal blocked.
Result<Child> spawn(const Command &command);
Result<UniqueFd> openPidFd(pid_t pid);

// Looks in PATH, then in the sbin folders.
std::optional<std::string> findProgram(std::string_view name);
// The path of one of Vitrine's programs ("vitrine", "vitrine-keeper", ...), from where the running one is.
Result<std::string> ownProgram(std::string_view name);

// The null-terminated array that exec takes. It points into `strings`.
std::vector<char *> nullTerminated(const std::vector<std::string> &strings);
// Moves descriptors to the numbers that a program about to be executed expects, and closes all others on exec.
Result<void> arrangeDescriptors(const std::vector<std::pair<int, int>> &targetAndSource);
// Lifts the soft limit on open files to the hard one.
void raiseDescriptorLimit();
// "SIGKILL"
std::string signalName(int signal);
// From "SIGKILL" or "KILL".
Result<int> signalNumber(std::string_view name);
// Empty when the variable is not set.
std::string environmentValue(const char *name);

} // namespace vitrine
