// vitrine sync: copies a folder into a box.
#include "cli/engine_client.h"
#include "cli/file_output.h"
#include "cli/verb.h"
#include "client/sync/transfer.h"

namespace vitrine::cli {
namespace {

class Sync : public Verb
{
public:
    void describe(Syntax &syntax) override
    {
        syntax.takeWords("BOX [LOCAL_PATH [DEST]]", m_words, 1, 3);
        syntax.add("--exclude", "PATTERN", &m_request.exclude,
                   "Leave out what matches, as in .gitignore; may be repeated");
        syntax.flag("--include-ignored", m_request.includeIgnored, "Also send what git ignores");
        syntax.flag("--prune", m_request.prune, "Delete what is in DEST but not here, unless it is ignored");
        syntax.add("--baseline", "REVISION", &m_request.baseline, "Also put this git revision at DEST-baseline");
        syntax.flag("-n,--dry-run", m_request.dryRun, "Only say what would happen");
        syntax.add("--max-mb", "N", &m_request.maxMb, "Refuse to send more than N MiB");
        syntax.add("--note", "TEXT", &m_request.note, "What the person sees as this step");
        offerJson(syntax);
    }

    Result<int> run() override
    {
        m_request.id = m_words[0];
        m_request.localPath = m_words.size() > 1 ? m_words[1] : ".";
        m_request.dest = m_words.size() > 2 ? m_words[2] : "";
        const SyncRequest request = TRY(fromJson<SyncRequest>(toJson(m_request), Reading::Arguments));
        Client client = TRY(engineClient());
        const SyncResult result = TRY(syncToBox(client, request, TRY(LocalPaths::anywhere())));
        if (printsJson())
            return printJson(toJson(result)), 0;
        tellNotes(result);
        tellSkipped(result.skipped);
        printPaths("sent     ", result.sent);
        printPaths("overwrote", result.overwrote);
        printPaths("pruned   ", result.pruned);
        printPaths("stale    ", result.stale);
        printLine(oneLine(concat(result.dryRun ? "Would send " : "Sent ", countOfFiles(result.sent.total), " to ",
                                 result.remotePath, "; ", result.unchangedTotal, " unchanged."),
                          5000));
        if (!result.baselinePath.empty())
            printLine(oneLine(concat("Baseline: ", result.baselineCommit, " at ", result.baselinePath), 5000));
        return 0;
    }

private:
    std::vector<std::string> m_words;
    SyncRequest m_request;
};

const RegisterVerb<Sync> registered("sync", "Copy a folder into a box, sending only what differs");

} // namespace
} // namespace vitrine::cli
