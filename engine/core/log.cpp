#include "core/log.h"

#include "core/clock.h"
#include "core/files.h"
#include "core/systemd.h"
#include "core/text.h"

#include <cerrno>

namespace vitrine {

void logLine(std::string_view message)
{
    const std::string time = logsToJournal() ? "" : formatTime(Clock().now()) + ' '; // the journal has its own
    (void)writeAll(STDERR_FILENO, concat(time, program_invocation_short_name, ": ", oneLine(message, 2000), '\n'));
}

} // namespace vitrine
