// vitrine cleanup: removes this data folder's leftovers, or all of it, and confirms that they are gone.
#include "cli/cleanup/everything.h"
#include "cli/cleanup/leftovers.h"
#include "cli/output.h"
#include "cli/verb.h"
#include "core/files.h"
#include "core/text.h"

namespace vitrine::cli {
namespace {

class Cleanup : public Verb
{
public:
    void describe(Syntax &syntax) override
    {
        syntax.flag("--all", m_all, "End the engine and every box, and delete the data folder with its secrets");
        syntax.flag("-y,--yes", m_yes, "Needed with --all, which otherwise only says what it would do");
        offerJson(syntax);
    }

    Result<int> run() override
    {
        const Cleaned cleaned = TRY(clean(TRY(DataFolder::fromEnvironment())));
        if (printsJson()) {
            printJson(Json::object({{"removed", toJson(cleaned.removed)}, {"left", toJson(cleaned.left)}}));
        } else {
            for (const std::string &thing : cleaned.removed)
                printLine(oneLine("Gone: " + thing, maxLine));
            for (const std::string &thing : cleaned.left)
                printLine(oneLine("Still there: " + thing, maxLine));
            if (cleaned.removed.empty() && cleaned.left.empty())
                printLine("There was nothing to remove.");
        }
        return cleaned.left.empty() ? 0 : 1;
    }

private:
    static constexpr std::size_t maxLine = 5000;

    Result<Cleaned> clean(const DataFolder &folder) const
    {
        if (!exists(folder.path()))
            return Cleaned();
        if (!exists(folder.engineLock())) {
            return invalidArgument(concat("No engine has ever used ", folder.path(), ", so it is left as it is."),
                                   "Check VITRINE_HOME.");
        }
        if (!m_all)
            return removeLeftovers(folder);
        if (!m_yes) {
            return invalidArgument(concat("This would end every box of ", folder.path(),
                                          ", and delete that folder with its snapshots, recordings, images, secrets "
                                          "and settings."),
                                   "Nothing was changed. To go ahead: vitrine cleanup --all --yes");
        }
        return removeEverything(folder);
    }

    bool m_all = false;
    bool m_yes = false;
};

const RegisterVerb<Cleanup> registered("cleanup", "Remove what crashes have left of this data folder's boxes");

} // namespace
} // namespace vitrine::cli
