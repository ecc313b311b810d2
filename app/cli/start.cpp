// vitrine start: starts a box and prints its id.
#include "cli/box_options.h"
#include "cli/engine_client.h"
#include "cli/output.h"
#include "cli/verb.h"
#include "core/text.h"
#include "protocol/box_types.h"

namespace vitrine::cli {
namespace {

class Start : public Verb
{
public:
    void describe(Syntax &syntax) override
    {
        m_box.describe(syntax);
        offerJson(syntax);
    }

    Result<int> run() override
    {
        TRY(m_box.complete());
        Client client = TRY(engineClient());
        const Json started = TRY(m_box.start(client));
        if (printsJson())
            return printJson(started), 0;
        const StartResult box = TRY(fromJson<StartResult>(started));
        if (!box.limits.notEnforced.empty())
            tell(concat("This machine does not enforce ", join(box.limits.notEnforced, ", "), ". See vitrine doctor."));
        BoxOptions::tellServices(started);
        return printLine(oneLine(box.id, 200)), 0;
    }

private:
    BoxOptions m_box;
};

const RegisterVerb<Start> registered("start", "Start a box and print its id");

} // namespace
} // namespace vitrine::cli
