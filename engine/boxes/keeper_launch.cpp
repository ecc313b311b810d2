#include "boxes/keeper_launch.h"

#include "core/files.h"
#include "core/ids.h"
#include "core/systemd.h"
#include "core/text.h"

namespace vitrine {

Command delegatedScopeCommand()
{
    const std::optional<std::string> systemdRun = findProgram("systemd-run");
    if (!systemdRun || !exists("/run/systemd/system"))
        return {};
    // No SIGTERM reaches a box's first process, so a logout or a shutdown would wait for the time-out.
    Command command{{*systemdRun, "--scope", "--quiet", "--collect", "--no-ask-password",
                     "--unit=" + newId("vitrine-keeper"), "--description=Vitrine's boxes", "--property=Delegate=yes",
                     "--property=TasksMax=infinity", "--property=KillSignal=SIGKILL"}};
    if (geteuid() != 0) {
        // MCP clients start their servers with hardly any environment, so the usual place is tried too.
        std::string runtime = environmentValue("XDG_RUNTIME_DIR");
        if (runtime.empty())
            runtime = concat("/run/user/", geteuid());
        if (!exists(runtime + "/systemd/private"))
            return {};
        command.argv.emplace_back("--user");
        command.environment = {"XDG_RUNTIME_DIR=" + runtime, "PATH=" + environmentValue("PATH")};
    }
    command.argv.emplace_back("--");
    return command;
}

Result<LaunchedKeeper> launchKeeper(const DataFolder &folder, bool inOwnScope)
{
    Command command = inOwnScope ? delegatedScopeCommand() : Command();
    command.argv.push_back(TRY(ownProgram("vitrine-keeper")));
    command.argv.push_back(folder.path());
    Pipe verdict = TRY(makePipe());
    const UniqueFd log =
        TRY(logsToJournal() ? duplicate(STDERR_FILENO) : openFile(folder.keeperLog(), O_WRONLY | O_CREAT | O_APPEND));
    command.descriptors = {{STDOUT_FILENO, verdict.write.get()}, {STDERR_FILENO, log.get()}};
    command.newSession = true;
    Child process = TRY(spawn(command));
    return LaunchedKeeper{std::move(process), std::move(verdict.read)};
}

} // namespace vitrine
