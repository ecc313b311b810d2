#include "boxd/process_tree.h"

#include "core/files.h"
#include "core/text.h"

#include <csignal>
#include <map>
#include <set>

namespace vitrine::boxd {
namespace {

std::vector<pid_t> descendantsOf(pid_t ancestor)
{
    std::multimap<pid_t, pid_t> children;
    for (const std::string &name : listFolder("/proc").valueOr({})) {
        const std::optional<std::int64_t> pid = parseInteger(name);
        const std::string status = pid ? readFile(concat("/proc/", name, "/stat")).valueOr("") : "";
        // "pid (name) state parent ...", where the name may hold anything.
        const std::vector<std::string_view> fields =
            split(std::string_view(status).substr(status.rfind(')') + 1, 40), ' ');
        if (fields.size() > 1)
            children.emplace(parseInteger(fields[1]).value_or(0), *pid);
    }
    std::vector<pid_t> found{ancestor};
    for (std::size_t next = 0; next < found.size(); ++next) {
        while (const auto child = children.extract(found[next]))
            found.push_back(child.mapped());
    }
    found.erase(found.begin());
    return found;
}

} // namespace

void signalDescendants(pid_t ancestor, int signal)
{
    for (const pid_t pid : descendantsOf(ancestor))
        kill(pid, signal);
}

void killDescendants(pid_t ancestor, pid_t session)
{
    constexpr int maxRounds = 50;
    std::set<pid_t> stopped;
    for (int round = 0; round < maxRounds; ++round) {
        const std::size_t before = stopped.size();
        for (const pid_t pid : descendantsOf(ancestor)) {
            if ((session == 0 || getsid(pid) == session) && stopped.insert(pid).second)
                kill(pid, SIGSTOP);
        }
        if (stopped.size() == before)
            break;
    }
    for (const pid_t pid : stopped)
        kill(pid, SIGKILL);
}

} // namespace vitrine::boxd
