// vitrine token: replaces one of the engine's two tokens.
#include "cli/engine_client.h"
#include "cli/output.h"
#include "cli/verb.h"
#include "core/text.h"
#include "protocol/token_types.h"

namespace vitrine::cli {
namespace {

class Token : public Verb
{
public:
    void describe(Syntax &syntax) override
    {
        syntax.takeWords("{rotate agent | rotate person}", m_words, 2, 2);
        offerJson(syntax);
    }

    Result<int> run() override
    {
        const Result<TokenHolder> holder = fromJson<TokenHolder>(m_words[1], Reading::Arguments);
        if (m_words[0] != "rotate" || !holder) {
            return invalidArgument(concat("There is no action ", inQuotes(join(m_words, " ")), "."),
                                   "Run vitrine token rotate agent, or vitrine token rotate person.");
        }
        const NewToken made = TRY(TRY(personClient()).call(operations::rotateToken, {*holder}));
        if (printsJson())
            return printJson(toJson(made)), 0;
        printLine(made.token);
        tell("The old token no longer works. Programs that read it from the data folder carry on; give the others "
             "this one.");
        return 0;
    }

private:
    std::vector<std::string> m_words;
};

const RegisterVerb<Token> registered("token", "Replace the agent's or the person's token");

} // namespace
} // namespace vitrine::cli
