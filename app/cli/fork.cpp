// vitrine fork: starts copies of a box and prints their ids.
#include "cli/engine_client.h"
#include "cli/output.h"
#include "cli/verb.h"
#include "core/text.h"
#include "protocol/snapshot_types.h"

namespace vitrine::cli {
namespace {

class Fork : public Verb
{
public:
    void describe(Syntax &syntax) override
    {
        syntax.takeWords("BOX", m_words, 1, 1);
        syntax.add("-n,--count", "N", &m_count, "How many copies, up to 50; 1 by default");
        syntax.add("--goal", "TEXT", &m_goal, "What the copies are for");
        offerJson(syntax);
    }

    Result<int> run() override
    {
        const ForkResult forked =
            TRY(TRY(engineClient()).call(operations::fork, {m_words[0], m_count.value_or(1), m_goal}));
        if (printsJson())
            return printJson(toJson(forked)), 0;
        tellNotes(forked);
        if (!forked.warning.empty())
            tell(forked.warning);
        for (const StartResult &copy : forked.boxes)
            printLine(oneLine(copy.id, 200));
        return 0;
    }

private:
    std::vector<std::string> m_words;
    std::optional<int> m_count;
    std::string m_goal;
};

const RegisterVerb<Fork> registered("fork", "Start copies of a box, with its files, and print their ids");

} // namespace
} // namespace vitrine::cli
