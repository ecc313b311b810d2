#include "boxes/box_plan.h"

#include "core/text.h"

#include <map>

namespace vitrine {

Result<BoxRow> planBox(const StartRequest &request, const Settings &settings, const std::string &id, Timestamp now)
{
    if (request.screen && request.orientation)
        return invalidArgument(R"("screen" and "orientation" both set the screen's size.)", "Give one of them.");
    if (request.network && request.network->mode != NetworkMode::Offline) {
        return invalidArgument(concat("The network mode ", inQuotes(nameOf(request.network->mode)),
                                      " is not available: boxes are offline."),
                               R"(Leave "network" out.)");
    }
    BoxRow box;
    box.id = id;
    box.name = oneLine(request.name.empty() ? request.goal : request.name, request.name.empty() ? 60 : 200);
    if (box.name.empty())
        box.name = id;
    box.goal = request.goal;
    box.image = request.image.empty() ? settings.defaultImage : request.image;
    box.limits = {request.cpus.value_or(settings.defaultCpus), request.memoryMb.value_or(settings.defaultMemoryMb),
                  request.pids.value_or(settings.defaultPids)};
    box.screen =
        request.screen.value_or(request.orientation == Orientation::Portrait ? ScreenSize{390, 844} : ScreenSize());
    box.idleTimeoutMin = request.idleTimeoutMin;
    box.createdAt = now;
    box.lastUsedAt = now;
    return box;
}

std::vector<std::string> boxEnvironment(const BoxRow &box, const StringMap &ofImage)
{
    std::map<std::string, std::string> variables{
        {"PATH", "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"},
        {"HOME", "/root"},
        {"USER", "root"},
        {"LOGNAME", "root"},
        {"LANG", "C.UTF-8"},
        {"PYTHONUNBUFFERED", "1"}};
    for (const auto &[name, value] : ofImage)
        variables[name] = value;
    variables["DISPLAY"] = ":99";
    variables["SBX_BOX_ID"] = box.id;
    variables["SBX_MEMORY_MB"] = concat(box.limits.memoryMb);

    std::vector<std::string> environment;
    environment.reserve(variables.size());
    for (const auto &[name, value] : variables)
        environment.push_back(concat(name, '=', value));
    return environment;
}

} // namespace vitrine
