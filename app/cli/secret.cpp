// vitrine secret: sets, lists and removes secrets, and gives them to a box. A value is never on the command line.
#include "cli/engine_client.h"
#include "cli/output.h"
#include "cli/secret_input.h"
#include "cli/verb.h"
#include "core/text.h"
#include "protocol/secret_types.h"

namespace vitrine::cli {
namespace {

std::string_view placeOf(SecretStoreKind store)
{
    return store == SecretStoreKind::Keychain ? "the desktop's keychain" : "secrets.json in the data folder";
}

class Secret : public Verb
{
public:
    void describe(Syntax &syntax) override
    {
        syntax.takeWords("[list | set NAME | rm NAME... | grant BOX NAME...]", m_words, 0, SIZE_MAX);
        syntax.add("--file", "PATH", &m_file, "set: read the value from here, not from standard input or a prompt");
        syntax.flag("--exact", m_exact, "set: keep every byte, also a last newline");
        syntax.flag("--no-grant", m_noGrant, "set: only you can give it to a box");
        syntax.flag("--grantable", m_grantable, "set: an agent can give it to a box (the default for a new secret)");
        offerJson(syntax);
    }

    Result<int> run() override
    {
        const std::string action = m_words.empty() ? "list" : m_words.front();
        const std::vector<std::string> rest(m_words.begin() + (m_words.empty() ? 0 : 1), m_words.end());
        if (action == "set" && !rest.empty())
            return set(rest);
        if (m_file.empty() && !m_exact && !m_noGrant && !m_grantable) {
            if (action == "list" && rest.empty())
                return list();
            if (action == "rm" && !rest.empty())
                return remove(rest);
            if (action == "grant" && rest.size() >= 2)
                return grant({rest.front(), {rest.begin() + 1, rest.end()}});
        }
        // The words are not repeated, in case one is a value.
        return invalidArgument("That is not something to do with secrets.",
                               "Run vitrine secret list, set NAME, rm NAME... or grant BOX NAME...; "
                               "the options other than --json go with set.");
    }

private:
    Result<int> set(const std::vector<std::string> &words) const
    {
        const std::string &name = words.front();
        if (words.size() > 1 || name.find('=') != std::string::npos) {
            return invalidArgument("A value cannot be given on the command line, where other programs can read it.",
                                   "Run vitrine secret set NAME and type it, pipe it in, or pass --file PATH.");
        }
        if (m_noGrant && m_grantable)
            return invalidArgument("--no-grant and --grantable contradict each other.", "Leave one out.");
        TRY(checkSecretName(name));
        SetSecretRequest request{name, TRY(readSecretValue(name, m_file, m_exact))};
        if (m_noGrant || m_grantable)
            request.grantable = m_grantable;
        const SetSecretResult stored = TRY(TRY(personClient()).call(operations::setSecret, request));
        if (printsJson())
            return printJson(toJson(stored)), 0;
        if (!stored.warning.empty())
            tell(stored.warning);
        return printLine(concat("Stored ", name, " in ", placeOf(stored.store), ". ",
                                stored.grantable ? "Agents" : "Only you", " can give it to a box.")),
               0;
    }

    Result<int> list() const
    {
        const SecretList stored = TRY(TRY(personClient()).call(operations::secrets, {}));
        if (printsJson())
            return printJson(toJson(stored)), 0;
        std::vector<std::vector<std::string>> rows{{"SECRET", "GRANTABLE", "CHANGED"}};
        for (const SecretInfo &secret : stored.secrets)
            rows.push_back({secret.name, secret.grantable ? "yes" : "no", formatTime(secret.updatedAt)});
        if (stored.secrets.empty())
            return tell(concat("There are no secrets. vitrine secret set NAME stores one in ", placeOf(stored.store),
                               '.')),
                   0;
        print(formatTable(rows));
        return tell(concat("The values are in ", placeOf(stored.store), '.')), 0;
    }

    Result<int> remove(const std::vector<std::string> &names) const
    {
        Client client = TRY(personClient());
        SecretList left;
        for (const std::string &name : names) {
            TRY(checkSecretName(name));
            left = TRY(client.call(operations::deleteSecret, {name}));
            if (!printsJson())
                printLine(concat("Removed ", name, ". A box that was given it keeps it until it stops."));
        }
        if (printsJson())
            printJson(toJson(left));
        return 0;
    }

    Result<int> grant(const GrantRequest &request) const
    {
        const GrantResult granted = TRY(TRY(personClient()).call(operations::grant, request));
        if (printsJson())
            return printJson(toJson(granted)), 0;
        return printLine(oneLine(concat("The box now has ", join(granted.secrets, ", "), '.'), 2000)), 0;
    }

    std::vector<std::string> m_words;
    std::string m_file;
    bool m_exact = false;
    bool m_noGrant = false;
    bool m_grantable = false;
};

const RegisterVerb<Secret> registered("secret", "Store, list and remove the secrets that boxes can be given");

} // namespace
} // namespace vitrine::cli
