// vitrine serve: the engine without a display.
#include "cli/output.h"
#include "cli/verb.h"
#include "core/files.h"
#include "core/log.h"
#include "core/text.h"
#include "server/engine_host.h"

namespace vitrine::cli {
namespace {

class Serve : public Verb
{
public:
    void describe(Syntax &syntax) override
    {
        syntax.add("--listen", "HOST:PORT", &m_options.listen, "Default 127.0.0.1:7420; port 0 picks a free one");
        syntax.flag("--detached", m_detached, {});
    }

    Result<int> run() override
    {
        const DataFolder folder = TRY(DataFolder::fromEnvironment());
        if (m_detached)
            TRY(leaveParent());
        m_options.anyPortIfTaken = m_detached;
        m_options.stopOnSignals = true;
        const Result<std::unique_ptr<EngineHost>> host = EngineHost::open(folder, m_options);
        if (!host) {
            if (m_detached)
                printJson(errorToJson(host.error()));
            return host.error();
        }
        const std::string notice = concat("Serving ", folder.path(), " at ", (*host)->url());
        if (m_detached) {
            logLine(notice);
            dup2(STDERR_FILENO, STDOUT_FILENO); // startHeadlessEngine() waits for the pipe to close
        } else {
            printLine(notice);
        }
        (*host)->run();
        return 0;
    }

private:
    // An MCP client ends its server's whole process tree, and the engine must not be in it.
    static Result<void> leaveParent()
    {
        const pid_t child = fork();
        TRY(checked(child, "start the engine"));
        if (child > 0)
            _exit(0);
        return checked(chdir("/"), "leave the working folder");
    }

    EngineHost::Options m_options;
    bool m_detached = false;
};

const RegisterVerb<Serve> registered("serve", "Run the engine without a window, in the foreground");

} // namespace
} // namespace vitrine::cli
