// vitrine serve: the engine without a display.
#include "cli/output.h"
#include "cli/verb.h"
#include "core/files.h"
#include "core/log.h"
#include "core/systemd.h"
#include "core/text.h"
#include "server/engine_host.h"

#include <csignal>

namespace vitrine::cli {
namespace {

class Serve : public Verb
{
public:
    void describe(Syntax &syntax) override
    {
        syntax.add("--listen", "HOST:PORT", &m_options.listen,
                   "Default: the setting listen, 127.0.0.1:7420. Port 0 picks a free one");
        syntax.add("--tls-cert", "FILE", &m_options.tlsCertificate, "Serve HTTPS with this PEM certificate and chain");
        syntax.add("--tls-key", "FILE", &m_options.tlsKey, "Its PEM key. SIGHUP reads both files again");
        syntax.flag("--allow-plain-http", m_options.allowPlainHttp, "Listen beyond loopback without TLS");
        syntax.flag("--detached", m_detached, {});
    }

    Result<int> run() override
    {
        const DataFolder folder = TRY(DataFolder::fromEnvironment());
        if (m_detached)
            TRY(leaveParent());
        const ServiceNotifier systemd;
        if (systemd.isService())
            std::signal(SIGHUP, SIG_IGN); // a reload, which without TLS has nothing to read
        m_options.anyPortIfTaken = m_detached;
        m_options.stopOnSignals = true;
        const Result<std::unique_ptr<EngineHost>> host = EngineHost::open(folder, m_options);
        if (!host) {
            if (m_detached)
                printJson(errorToJson(host.error()));
            return host.error();
        }
        std::string notice = concat("Serving ", folder.path(), " at ", (*host)->url());
        if (const std::string fingerprint = (*host)->fingerprint(); !fingerprint.empty())
            notice += "\nThe certificate's fingerprint is " + fingerprint;
        if (m_detached) {
            logLine(notice);
            dup2(STDERR_FILENO, STDOUT_FILENO); // startHeadlessEngine() waits for the pipe to close
        } else {
            printLine(notice);
        }
        systemd.send(concat("READY=1\nSTATUS=Serving at ", (*host)->url()));
        (*host)->run();
        systemd.send("STOPPING=1");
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
