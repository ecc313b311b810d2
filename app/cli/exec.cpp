// vitrine exec: runs a command in a box, streams its output and passes on its exit code.
#include "cli/command/command_options.h"
#include "cli/engine_client.h"

namespace vitrine::cli {
namespace {

class Exec : public Verb
{
public:
    void describe(Syntax &syntax) override
    {
        syntax.takeWords("BOX [--] {'SHELL COMMAND' | PROGRAM ARGUMENT...}", m_words, 2, SIZE_MAX);
        m_command.describe(syntax);
        ExecRequest &request = m_command.request;
        syntax.flag("-d,--background", request.background, "Print the job's id and return at once");
        syntax.flag("--read-only", request.readOnly, "It only reads: no screen, and allowed during a takeover");
        syntax.add("--exec-id", "ID", &request.execId, "Repeating an id prints the first run's output");
        offerJson(syntax);
    }

    int failureCode() const override { return ownFailureCode; }

    Result<int> run() override
    {
        TRY(m_command.complete(std::span(m_words).subspan(1)));
        Client client = TRY(engineClient());
        return m_command.run(client, m_words[0], printsJson());
    }

private:
    CommandOptions m_command;
    std::vector<std::string> m_words;
};

const RegisterVerb<Exec> registered("exec", "Run a command in a box, and exit with its code");

} // namespace
} // namespace vitrine::cli
