// vitrine pull: copies a file or folder out of a box.
#include "cli/engine_client.h"
#include "cli/file_output.h"
#include "cli/verb.h"
#include "client/sync/transfer.h"
#include "server/stop_signals.h"

namespace vitrine::cli {
namespace {

class Pull : public Verb
{
public:
    void describe(Syntax &syntax) override
    {
        syntax.takeWords("BOX PATH LOCAL_PATH", m_words, 3, 3);
        syntax.add("--exclude", "PATTERN", &m_request.exclude,
                   "Leave out what matches, as in .gitignore; may be repeated");
        syntax.add("--max-mb", "N", &m_maxMb, "Refuse more than N MiB; by default 2048");
        syntax.add("--note", "TEXT", &m_request.note, "What the person sees as this step");
        offerJson(syntax);
    }

    Result<int> run() override
    {
        m_request.id = m_words[0];
        m_request.path = m_words[1];
        m_request.localPath = m_words[2];
        m_request.maxMb = m_maxMb.value_or(m_request.maxMb);
        const PullRequest request = TRY(fromJson<PullRequest>(toJson(m_request), Reading::Arguments));
        // Ctrl-C ends the pull in good order, also on a file system where a draft has a name.
        const Endpoint engine = TRY(findOrStartEngine(Role::Agent));
        Client client = TRY(Client::of(engine, TRY(catchStopSignals())));
        const PullResult result = TRY(pullFromBox(client, request, TRY(LocalPaths::anywhere())));
        if (printsJson())
            return printJson(toJson(result)), 0;
        tellNotes(result);
        tellSkipped(result.skipped);
        printPaths("wrote", result.written);
        printPaths("overwrote", result.overwrote);
        printLine(oneLine(concat("Wrote ", countOfFiles(result.written.total), " to ", result.localPath, "; ",
                                 result.unchangedTotal, " unchanged."),
                          5000));
        return 0;
    }

private:
    std::vector<std::string> m_words;
    std::optional<int> m_maxMb;
    PullRequest m_request;
};

const RegisterVerb<Pull> registered("pull", "Copy a file or folder out of a box");

} // namespace
} // namespace vitrine::cli
