// vitrine list: the boxes, newest first.
#include "cli/box_text.h"
#include "cli/engine_client.h"
#include "cli/verb.h"

namespace vitrine::cli {
namespace {

class List : public Verb
{
public:
    void describe(Syntax &syntax) override
    {
        syntax.flag("-a,--all", m_request.all, "Also list the boxes that have stopped");
        syntax.flag("-q,--quiet", m_quiet, "Print only the ids");
        offerJson(syntax);
    }

    Result<int> run() override
    {
        const Json answer = TRY(TRY(engineClient()).callJson(operations::list, toJson(m_request)));
        if (printsJson())
            return printJson(answer), 0;
        std::vector<std::vector<std::string>> rows;
        for (const BoxSummary &box : TRY(fromJson<BoxList>(answer)).boxes) {
            rows.push_back({box.id, stateOf(box), box.image, ago(box.lastUsedAt),
                            oneLine(box.name.empty() ? box.goal : box.name, 60)});
            if (m_quiet)
                rows.back().resize(1);
        }
        if (!m_quiet && rows.empty())
            return printLine(m_request.all ? "There are no boxes." : "No box is running."), 0;
        if (!m_quiet)
            rows.insert(rows.begin(), {"BOX", "STATUS", "IMAGE", "LAST USED", "NAME"});
        return print(formatTable(rows)), 0;
    }

private:
    ListRequest m_request;
    bool m_quiet = false;
};

const RegisterVerb<List> registered("list", "List the boxes");

} // namespace
} // namespace vitrine::cli
