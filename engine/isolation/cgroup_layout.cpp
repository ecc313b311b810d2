#include "isolation/cgroup_layout.h"

#include "core/files.h"
#include "core/text.h"

#include <algorithm>

namespace vitrine {
namespace {

using Words = std::vector<std::string_view>;

std::vector<std::string> usefulOf(const Words &controllers)
{
    std::vector<std::string> useful;
    for (const std::string_view name : controllers) {
        if (name == "cpu" || name == "cpuacct" || name == "memory" || name == "pids" || name == "freezer")
            useful.emplace_back(name);
    }
    return useful;
}

// mountinfo writes a space, a tab, a newline and a backslash as three octal digits.
std::string unescaped(std::string_view path)
{
    std::string out;
    for (std::size_t i = 0; i < path.size(); ++i) {
        if (path[i] == '\\' && i + 3 < path.size()) {
            out += char((path[i + 1] - '0') * 64 + (path[i + 2] - '0') * 8 + (path[i + 3] - '0'));
            i += 3;
        } else {
            out += path[i];
        }
    }
    return out;
}

// An empty `controller` stands for the v2 hierarchy.
std::optional<std::string> folderOf(std::string_view cgroup, std::string_view controller, std::string_view mountInfo)
{
    for (const std::string_view line : split(mountInfo, '\n')) {
        const Words words = split(line, ' ');
        const auto dash = std::find(words.begin(), words.end(), "-");
        if (dash - words.begin() < 6 || words.end() - dash < 4
            || dash[1] != (controller.empty() ? "cgroup2" : "cgroup"))
            continue;
        const Words options = split(dash[3], ',');
        if (!controller.empty() && std::find(options.begin(), options.end(), controller) == options.end())
            continue;
        // A mount may show only a part of the hierarchy.
        const std::string root = words[3] == "/" ? "" : unescaped(words[3]);
        if (concat(cgroup, '/').starts_with(root + '/'))
            return concat(unescaped(words[4]), cgroup == "/" ? "" : cgroup.substr(root.size()));
    }
    return std::nullopt;
}

} // namespace

bool CgroupHierarchy::has(std::string_view controller) const
{
    return std::find(controllers.begin(), controllers.end(), controller) != controllers.end();
}

CgroupLayout parseCgroupLayout(std::string_view ownCgroups, std::string_view mountInfo)
{
    CgroupLayout layout;
    for (const std::string_view line : split(ownCgroups, '\n')) {
        const std::size_t first = line.find(':');
        const std::size_t second = line.find(':', first + 1);
        if (second == std::string_view::npos)
            continue;
        const bool isV2 = line.starts_with("0::");
        const std::vector<std::string> controllers = usefulOf(split(line.substr(first + 1, second - first - 1), ','));
        const std::string_view cgroup = line.substr(second + 1);
        if ((!isV2 && controllers.empty()) || cgroup.starts_with("/.."))
            continue;
        if (const auto folder = folderOf(cgroup, isV2 ? "" : controllers[0], mountInfo))
            layout.push_back({*folder, isV2, controllers});
    }
    return layout;
}

CgroupLayout writableCgroupLayout()
{
    CgroupLayout layout =
        parseCgroupLayout(readFile("/proc/self/cgroup").valueOr(""), readFile("/proc/self/mountinfo").valueOr(""));
    for (CgroupHierarchy &hierarchy : layout) {
        if (!hierarchy.isV2)
            continue;
        const std::string offered = readFile(hierarchy.folder + "/cgroup.controllers").valueOr("");
        if (access((hierarchy.folder + "/cgroup.procs").c_str(), W_OK) == 0)
            hierarchy.controllers = usefulOf(split(trimmed(offered), ' '));
    }
    std::erase_if(layout, [](const CgroupHierarchy &hierarchy) {
        return hierarchy.controllers.empty() || access(hierarchy.folder.c_str(), W_OK | X_OK) != 0;
    });
    return layout;
}

std::vector<std::string> limitsMissingFrom(const CgroupLayout &layout)
{
    std::vector<std::string> missing;
    for (const auto &limit : {std::pair("cpus", "cpu"), std::pair("memoryMb", "memory"), std::pair("pids", "pids")}) {
        const auto controls = [&limit](const CgroupHierarchy &hierarchy) { return hierarchy.has(limit.second); };
        if (std::none_of(layout.begin(), layout.end(), controls))
            missing.emplace_back(limit.first);
    }
    return missing;
}

bool canFreezeIn(const CgroupLayout &layout)
{
    return std::any_of(layout.begin(), layout.end(),
                       [](const CgroupHierarchy &hierarchy) { return hierarchy.canFreeze(); });
}

} // namespace vitrine
