// vitrine stop: stops boxes.
#include "cli/engine_client.h"
#include "cli/output.h"
#include "cli/verb.h"
#include "core/text.h"
#include "protocol/box_types.h"

namespace vitrine::cli {
namespace {

class Stop : public Verb
{
public:
    void describe(Syntax &syntax) override
    {
        syntax.takeWords("BOX...", m_boxes, 1, SIZE_MAX);
        offerJson(syntax);
    }

    // One box that cannot be stopped does not keep the others running.
    Result<int> run() override
    {
        Client client = TRY(engineClient());
        int code = 0;
        for (const std::string &id : m_boxes) {
            if (const Result<void> stopped = stop(client, id); !stopped) {
                reportError(stopped.error(), printsJson());
                code = failureCode();
            }
        }
        return code;
    }

private:
    Result<void> stop(Client &client, const std::string &id) const
    {
        const Json answer = TRY(client.callJson(operations::stop, toJson(BoxRequest{id})));
        if (printsJson())
            return printJson(answer), Result<void>();
        const StopResult result = TRY(fromJson<StopResult>(answer));
        tellNotes(result);
        printLine(oneLine(concat(result.id, ' ', nameOf(result.status)), 200));
        if (result.unsavedTotal > 0)
            tell(concat("Never pulled, and now lost (", result.unsavedTotal, "): ", join(result.unsavedWork, ", ")));
        if (!result.unsavedNote.empty())
            tell(result.unsavedNote);
        return {};
    }

    std::vector<std::string> m_boxes;
};

const RegisterVerb<Stop> registered("stop", "Stop boxes and delete their files");

} // namespace
} // namespace vitrine::cli
