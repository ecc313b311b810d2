#include "cli/demo/demo_agent.h"

#include "cli/image_wait.h"
#include "cli/output.h"
#include "core/text.h"
#include "protocol/event_types.h"

namespace vitrine::cli {

Result<StartResult> DemoAgent::start(const StartRequest &request)
{
    Result<StartResult> started = call(operations::start, request);
    if (started || started.error().code != ErrorCode::ImageNotReady)
        return started;
    TRY(awaitImageFor(*TRY(client()), request.image, started.error()));
    return call(operations::start, request);
}

Result<Json> DemoAgent::callOnce(const Route &tool, const Json &arguments)
{
    const Json result = TRY(m_link.callTool({std::string(tool.name), arguments, "Vitrine demo"}));
    const Json &object = result["structuredContent"];
    if (result["isError"].toBool())
        return errorFromJson(object["error"]);
    for (const HumanNote &note : TRY(fromJson<CarriesNotes>(object)).fromHuman)
        printLine("  You said: " + oneLine(note.message, maxTextBytes));
    return object;
}

Result<Json> DemoAgent::callWhenAllowed(const Route &tool, const Json &arguments)
{
    for (;;) {
        Result<Json> result = callOnce(tool, arguments);
        if (result || result.error().code != ErrorCode::TakenOver)
            return result;
        printLine("  You have taken over. Waiting until you hand back.");
        // If the engine restarts meanwhile, the next call finds out who has the box.
        if (const Result<void> waited = awaitHandBack(arguments["id"].toString()); !waited)
            TRY(isInterruption(waited.error()) ? waited : pauseFor(3s, -1));
    }
}

Result<void> DemoAgent::awaitHandBack(const std::string &boxId)
{
    Client &engine = *TRY(client());
    return engine.followEvents([&](const ServerEvent &event) -> Result<bool> {
        if (event.type != events::reset && event.type != events::box)
            return true;
        for (const BoxSummary &box : TRY(engine.call(operations::list, {})).boxes) {
            if (box.id == boxId)
                return isAlive(box.status) && box.controlledBy == Actor::Human;
        }
        return false;
    });
}

} // namespace vitrine::cli
