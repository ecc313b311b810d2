#include "boxd/invocation.h"

#include "core/text.h"

namespace vitrine::boxd {
namespace {

void unset(std::vector<std::string> &environment, std::string_view name)
{
    std::erase_if(environment,
                  [prefix = concat(name, '=')](const std::string &entry) { return entry.starts_with(prefix); });
}

void set(std::vector<std::string> &environment, std::string_view name, std::string_view value)
{
    unset(environment, name);
    environment.push_back(concat(name, '=', value));
}

std::vector<std::string> argvOf(const JobSpec &spec, bool hasBash)
{
    const std::string script = concat("/dev/fd/", scriptFd);
    if (!spec.script)
        return spec.argv;
    if (!spec.shell.empty())
        return {spec.shell, script};
    if (!hasBash)
        return {"/bin/sh", "-l", script};
    // Through eval, messages begin with "bash:", and the script's descriptor is closed to what the script starts.
    return {"/bin/bash", "-l", "-c", concat("eval \"$(<", script, ")\" ", scriptFd, "<&-"), "bash"};
}

} // namespace

Invocation invocationOf(const JobSpec &spec, const std::vector<std::string> &base, bool hasBash)
{
    Invocation invocation{argvOf(spec, hasBash), base, spec.cwd};
    if (!spec.cwd.starts_with('/'))
        invocation.cwd = spec.cwd.empty() ? std::string(workFolder) : concat(workFolder, '/', spec.cwd);
    set(invocation.environment, "PSBX_JOB_ID", spec.id);
    for (const auto &[name, value] : spec.env)
        set(invocation.environment, name, value);
    if (spec.withoutDisplay)
        unset(invocation.environment, "DISPLAY");
    return invocation;
}

std::string commandLineOf(const JobSpec &spec)
{
    return oneLine(spec.script ? *spec.script : join(spec.argv, " "), 500);
}

} // namespace vitrine::boxd
