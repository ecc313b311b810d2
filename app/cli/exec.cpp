// vitrine exec: runs a command in a box, prints its output and passes on its exit code.
#include "cli/engine_client.h"
#include "cli/output.h"
#include "cli/verb.h"
#include "core/files.h"
#include "core/process.h"
#include "core/text.h"
#include "protocol/exec_types.h"

#include <csignal>

namespace vitrine::cli {
namespace {

// The codes that timeout(1) uses, so that a script can tell them from the command's own.
constexpr int timedOutCode = 124;
constexpr int ownFailureCode = 125;

// JSON would carry anything else with its bytes replaced.
Result<void> requireUtf8(std::string_view text, std::string_view what)
{
    if (validUtf8(text) != text)
        return invalidArgument(concat(what, " is not UTF-8 text."), "Encode it with base64, and decode it in the box.");
    return {};
}

int exitCodeOf(const ExecResult &result)
{
    if (result.timedOut.value_or(false))
        return timedOutCode;
    for (int signal = 1; !result.signal.empty() && signal < NSIG; ++signal) {
        if (signalName(signal) == result.signal)
            return 128 + signal;
    }
    const int code = result.exitCode.value_or(0);
    return code >= 0 ? code : 128 + SIGKILL;
}

Result<void> printOutput(Client &client, const ExecResult &result)
{
    const std::string out = result.out.value_or("");
    const std::string err = result.err.value_or("");
    if (result.outputUrl.empty()) {
        TRY(writeAll(STDOUT_FILENO, out));
        return writeAll(STDERR_FILENO, err);
    }
    // The result holds only a part. The whole is one file of both streams.
    const int fd = out.empty() ? STDERR_FILENO : STDOUT_FILENO;
    TRY(client.download(result.outputUrl, [fd](std::string_view piece) { return writeAll(fd, piece); }));
    if (!out.empty() && !err.empty())
        tell("The output was long or binary, so the command's standard error is mixed into its standard output.");
    return {};
}

class Exec : public Verb
{
public:
    void describe(Syntax &syntax) override
    {
        syntax.takeWords("BOX [--] {'SHELL COMMAND' | PROGRAM ARGUMENT...}", m_words, 2, SIZE_MAX);
        syntax.add("--note", "TEXT", &m_request.note, "What the command is for, as the app shows it");
        syntax.add("--cwd", "FOLDER", &m_request.cwd, "Relative to /work, which is the default");
        syntax.add("-e,--env", "NAME=VALUE", &m_variables, "Set a variable; may be repeated");
        syntax.flag("-i,--stdin", m_sendsInput, "Read standard input to its end and give it to the command");
        syntax.add("--timeout", "SECONDS", &m_timeout, "Kill the command after this; default 600");
        syntax.flag("-d,--background", m_request.background, "Print the job's id and return at once");
        syntax.flag("--read-only", m_request.readOnly, "It only reads: no screen, and allowed during a takeover");
        syntax.add("--exec-id", "ID", &m_request.execId, "Repeating an id prints the first run's result");
        offerJson(syntax);
    }

    int failureCode() const override { return ownFailureCode; }

    Result<int> run() override
    {
        TRY(completeRequest());
        Client client = TRY(engineClient());
        const Json answer = TRY(client.callJson(operations::exec, toJson(m_request)));
        const ExecResult result = TRY(fromJson<ExecResult>(answer));
        if (printsJson())
            return printJson(answer), exitCodeOf(result);

        if (m_request.background) {
            printLine(oneLine(result.bgId, 200));
            tell(concat("Its output goes to ", result.logPath, " in the box."));
        } else {
            TRY(printOutput(client, result));
        }
        if (result.timedOut.value_or(false))
            tell(concat("The command was killed after ", formatNumber(m_request.timeoutSec), " s. See --timeout."));
        else if (result.endReason)
            tell(concat("The command was ended: ", nameOf(*result.endReason), ". ", result.hint));
        tellNotes(result);
        return exitCodeOf(result);
    }

private:
    Result<void> completeRequest()
    {
        TRY(requireUtf8(concat(join(m_words, " "), ' ', join(m_variables, " "), ' ', m_request.cwd), "An argument"));
        m_request.id = m_words[0];
        if (m_words.size() == 2)
            m_request.cmd = m_words[1];
        else
            m_request.argv.emplace(m_words.begin() + 1, m_words.end());
        m_request.timeoutSec = m_timeout.value_or(m_request.timeoutSec);
        for (const std::string &variable : m_variables) {
            const std::size_t equals = variable.find('=');
            if (equals == std::string::npos)
                return invalidArgument(concat("--env ", inQuotes(variable), " has no value."), "Write NAME=VALUE.");
            m_request.env.emplace_back(variable.substr(0, equals), variable.substr(equals + 1));
        }
        if (!m_sendsInput)
            return {};
        Result<std::string> input = readAll(STDIN_FILENO);
        if (!input)
            return systemError("read standard input", input.error().systemCode);
        return requireUtf8(m_request.input.emplace(input.take()), "Standard input");
    }

    ExecRequest m_request;
    std::vector<std::string> m_words;
    std::vector<std::string> m_variables;
    std::optional<double> m_timeout;
    bool m_sendsInput = false;
};

const RegisterVerb<Exec> registered("exec", "Run a command in a box, and exit with its code");

} // namespace
} // namespace vitrine::cli
