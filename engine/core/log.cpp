#include "core/log.h"

#include "core/clock.h"
#include "core/files.h"
#include "core/text.h"

#include <cerrno>

namespace vitrine {

void logLine(std::string_view message)
{
    (void)writeAll(STDERR_FILENO, concat(formatTime(Clock().now()), ' ', program_invocation_short_name, ": ",
                                         oneLine(message, 2000), '\n'));
}

} // namespace vitrine
