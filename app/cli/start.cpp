// vitrine start: starts a box and prints its id.
#include "cli/engine_client.h"
#include "cli/image_wait.h"
#include "cli/output.h"
#include "cli/verb.h"
#include "core/text.h"
#include "protocol/box_types.h"

namespace vitrine::cli {
namespace {

class Start : public Verb
{
public:
    void describe(Syntax &syntax) override
    {
        syntax.add("--image", "NAME", &m_request.image, "workstation (the default) or stdlib");
        syntax.add("--name", "TEXT", &m_request.name, "A title of a few words");
        syntax.add("--goal", "TEXT", &m_request.goal, "What the box is for");
        syntax.add("--cpus", "N", &m_request.cpus, "CPUs; may be a fraction");
        syntax.add("--memory-mb", "N", &m_request.memoryMb, "Memory, in MiB");
        syntax.add("--pids", "N", &m_request.pids, "Processes and threads");
        syntax.add("--screen", "SIZE", &m_screen, "landscape (the default), portrait, or WIDTHxHEIGHT");
        offerJson(syntax);
    }

    Result<int> run() override
    {
        TRY(readScreen());
        Client client = TRY(engineClient());
        Result<Json> answer = client.callJson(operations::start, toJson(m_request));
        if (!answer && answer.error().code == ErrorCode::ImageNotReady) {
            TRY(awaitImageFor(client, m_request.image, answer.error()));
            answer = client.callJson(operations::start, toJson(m_request));
        }
        const Json started = TRY(std::move(answer));
        if (printsJson())
            return printJson(started), 0;
        const StartResult box = TRY(fromJson<StartResult>(started));
        if (!box.limits.notEnforced.empty())
            tell(concat("This machine does not enforce ", join(box.limits.notEnforced, ", "), ". See vitrine doctor."));
        return printLine(oneLine(box.id, 200)), 0;
    }

private:
    Result<void> readScreen()
    {
        if (m_screen.empty())
            return {};
        if (const Result<Orientation> orientation = fromJson<Orientation>(m_screen)) {
            m_request.orientation = *orientation;
            return {};
        }
        const std::string size = asciiLower(m_screen);
        const std::vector<std::string_view> sides = split(size, 'x');
        const auto side = [&sides](int index) {
            return sides.size() == 2 ? parseInteger(sides[index]).value_or(0) : 0;
        };
        if (std::min(side(0), side(1)) <= 0 || std::max(side(0), side(1)) > INT32_MAX) {
            return invalidArgument(concat(inQuotes(m_screen), " is not a screen size."),
                                   "Write landscape, portrait, or WIDTHxHEIGHT such as 1920x1080.");
        }
        m_request.screen = ScreenSize{int(side(0)), int(side(1))};
        return {};
    }

    StartRequest m_request;
    std::string m_screen;
};

const RegisterVerb<Start> registered("start", "Start a box and print its id");

} // namespace
} // namespace vitrine::cli
