// vitrine shell: a login shell in a box, in this terminal.
#include "cli/command/command_options.h"
#include "cli/engine_client.h"

#include <array>

namespace vitrine::cli {
namespace {

class Shell : public Verb
{
public:
    void describe(Syntax &syntax) override
    {
        syntax.takeWords("BOX", m_words, 1, 1);
        m_command.describePlace(syntax);
    }

    int failureCode() const override { return ownFailureCode; }

    Result<int> run() override
    {
        ExecRequest &request = m_command.request;
        request.note = "A terminal";
        // In the background, so that it has no time limit.
        request.background = request.stream = m_command.sendsInput = true;
        request.pty = isatty(STDIN_FILENO) == 1; // else it reads its commands as from a script
        TRY(m_command.complete(
            std::array<std::string, 3>{"/bin/sh", "-c", "[ -x /bin/bash ] && exec /bin/bash -l; exec /bin/sh -l"}));
        Client client = TRY(engineClient());
        return m_command.run(client, m_words[0], false);
    }

private:
    CommandOptions m_command;
    std::vector<std::string> m_words;
};

const RegisterVerb<Shell> registered("shell", "Open a terminal in a box");

} // namespace
} // namespace vitrine::cli
