#include "cli/box_options.h"

#include "cli/command/signal_relay.h"
#include "cli/image_wait.h"
#include "core/text.h"

namespace vitrine::cli {

void BoxOptions::describe(Syntax &syntax)
{
    syntax.add("--image", "NAME", &m_request.image, "workstation (the default) or stdlib");
    syntax.add("--name", "TEXT", &m_request.name, "A title of a few words");
    syntax.add("--goal", "TEXT", &m_request.goal, "What the box is for");
    syntax.add("--cpus", "N", &m_request.cpus, "CPUs; may be a fraction");
    syntax.add("--memory-mb", "N", &m_request.memoryMb, "Memory, in MiB");
    syntax.add("--pids", "N", &m_request.pids, "Processes and threads");
    syntax.add("--screen", "SIZE", &m_screen, "landscape (the default), portrait, or WIDTHxHEIGHT");
    syntax.add("--secret", "NAME", &m_request.secrets, "A secret to give it; may be repeated");
}

Result<void> BoxOptions::complete()
{
    if (m_screen.empty())
        return {};
    if (const Result<Orientation> orientation = fromJson<Orientation>(m_screen)) {
        m_request.orientation = *orientation;
        return {};
    }
    const std::string size = asciiLower(m_screen);
    const std::vector<std::string_view> sides = split(size, 'x');
    const auto side = [&sides](int index) { return sides.size() == 2 ? parseInteger(sides[index]).value_or(0) : 0; };
    if (std::min(side(0), side(1)) <= 0 || std::max(side(0), side(1)) > INT32_MAX) {
        return invalidArgument(concat(inQuotes(m_screen), " is not a screen size."),
                               "Write landscape, portrait, or WIDTHxHEIGHT such as 1920x1080.");
    }
    m_request.screen = ScreenSize{int(side(0)), int(side(1))};
    return {};
}

Result<Json> BoxOptions::start(Client &client, bool holdsSignals) const
{
    SignalRelay::holdSignals(holdsSignals);
    Result<Json> answer = client.callJson(operations::start, toJson(m_request));
    if (answer || answer.error().code != ErrorCode::ImageNotReady)
        return answer;
    SignalRelay::holdSignals(false);
    TRY(awaitImageFor(client, m_request.image, answer.error()));
    SignalRelay::holdSignals(holdsSignals);
    return client.callJson(operations::start, toJson(m_request));
}

} // namespace vitrine::cli
