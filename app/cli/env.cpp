// vitrine env: declares, lists and removes environments.
#include "cli/engine_client.h"
#include "cli/output.h"
#include "cli/secret_input.h"
#include "cli/verb.h"
#include "core/settings_lines.h"
#include "core/text.h"
#include "protocol/network_types.h"

#include <algorithm>
#include <map>

namespace vitrine::cli {
namespace {

std::string addressesOf(const EnvironmentInfo &environment)
{
    std::vector<std::string> shown;
    for (const auto &[address, target] : environment.addresses)
        shown.push_back(address == target ? address : concat(address, '=', target));
    return join(shown, " ");
}

class Env : public Verb
{
public:
    void describe(Syntax &syntax) override
    {
        syntax.takeWords("[list | set NAME | rm NAME...]", m_words, 0, SIZE_MAX);
        syntax.add("--address", "HOST:PORT[=TARGET]", &m_addresses,
                   "set: what its boxes may reach, and where that leads from here; may be repeated");
        syntax.add("--file", "PATH", &m_file, "set: its settings, as lines of NAME=value; - is standard input");
        syntax.add("--setting", "NAME=VALUE", &m_settings, "set: add one setting that is no secret; may be repeated");
        offerJson(syntax);
    }

    Result<int> run() override
    {
        const std::string action = m_words.empty() ? "list" : m_words.front();
        const bool hasOptions = !m_addresses.empty() || !m_file.empty() || !m_settings.empty();
        if (action == "set" && m_words.size() == 2)
            return set(m_words[1]);
        if (action == "list" && m_words.size() <= 1 && !hasOptions)
            return show(TRY(TRY(engineClient()).call(operations::environments, {})));
        if (action == "rm" && m_words.size() > 1 && !hasOptions)
            return remove();
        return invalidArgument(
            "That is not something to do with environments.",
            "Run vitrine env list, set NAME or rm NAME...; the options other than --json go with set.");
    }

private:
    Result<StringMap> givenSettings() const
    {
        int badLine = 0;
        const StringMap lines = parseSettings(m_file.empty() ? "" : TRY(readSecretText(m_file)), &badLine);
        if (badLine != 0) {
            return invalidArgument(
                concat("Line ", badLine, " of ", m_file, " is not NAME=value, or opens a quote that is never closed."),
                "Correct it, or begin it with #.");
        }
        if (!m_file.empty() && lines.empty())
            return invalidArgument(concat(m_file, " has no settings."), "To drop them all, remove the environment.");
        std::map<std::string, std::string> settings;
        for (const auto &[name, value] : lines)
            settings[name] = value;
        for (const std::string &setting : m_settings) {
            const std::size_t equals = setting.find('=');
            if (equals == std::string::npos)
                return invalidArgument("A --setting has no value.", "Write NAME=VALUE.");
            settings[setting.substr(0, equals)] = setting.substr(equals + 1);
        }
        return StringMap(settings.begin(), settings.end());
    }

    // --address replaces the addresses and --file the settings. What is not given stays.
    Result<int> set(const std::string &name) const
    {
        SetEnvironmentRequest request{{name}, {}, TRY(givenSettings())};
        for (const std::string &address : m_addresses) {
            const std::size_t equals = address.find('=');
            request.addresses.push_back(
                {address.substr(0, equals), equals == std::string::npos ? "" : address.substr(equals + 1)});
        }
        Client client = TRY(personClient());
        const std::vector<EnvironmentInfo> all = TRY(client.call(operations::environments, {})).environments;
        if (const auto old = std::ranges::find(all, name, &EnvironmentInfo::name); old != all.end()) {
            if (m_addresses.empty())
                request.addresses = old->addresses;
            if (m_file.empty())
                request.keepSettings = old->settings;
        }
        return show(TRY(client.call(operations::setEnvironment, request)));
    }

    Result<int> remove() const
    {
        Client client = TRY(personClient());
        EnvironmentList left;
        for (std::size_t i = 1; i < m_words.size(); ++i) {
            left = TRY(client.call(operations::deleteEnvironment, {m_words[i]}));
            if (!printsJson())
                printLine(concat("Removed ", m_words[i], ". Its boxes no longer reach its addresses."));
        }
        return printsJson() ? show(left) : 0;
    }

    int show(const EnvironmentList &list) const
    {
        if (printsJson())
            return printJson(toJson(list)), 0;
        if (list.environments.empty())
            return tell("There are no environments. vitrine env set NAME --address HOST:PORT declares one."), 0;
        std::vector<std::vector<std::string>> rows{{"ENVIRONMENT", "ADDRESSES", "SETTINGS"}};
        for (const EnvironmentInfo &environment : list.environments)
            rows.push_back({environment.name, addressesOf(environment), join(environment.settings, " ")});
        return print(formatTable(rows)), 0;
    }

    std::vector<std::string> m_words;
    std::vector<std::string> m_addresses;
    std::vector<std::string> m_settings;
    std::string m_file;
};

const RegisterVerb<Env> registered("env", "Declare the private addresses and settings that boxes can be given");

} // namespace
} // namespace vitrine::cli
