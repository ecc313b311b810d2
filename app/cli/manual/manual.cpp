// vitrine manual: writes a manual page from the table of verbs or of settings. The build calls it.
#include "cli/output.h"
#include "cli/verb.h"
#include "core/settings.h"
#include "core/text.h"
#include "core/version.h"

namespace vitrine::cli {
namespace {

constexpr std::string_view introduction = R"(.SH NAME
vitrine \- disposable Linux boxes for AI agents
.SH SYNOPSIS
.B vitrine
.I VERB
.RI [ OPTIONS ]
.RI [ ARGUMENTS ]
.SH DESCRIPTION
Runs Vitrine's engine, serves its tools to an agent over MCP, and works with boxes from a terminal.
A verb that needs an engine starts one in the background if none is running.
.SH VERBS
)";

constexpr std::string_view closing = R"(.SH ENVIRONMENT
.TP
.B VITRINE_HOME
The data folder. By default ~/.local/share/vitrine.
.TP
.B VITRINE_IMAGES
The image store. By default the folder images in the data folder.
.TP
.BR VITRINE_URL ", " VITRINE_TOKEN
Another engine to use, and its token.
.TP
.BR VITRINE_CA_FILE ", " VITRINE_FINGERPRINT
The authority that signed that engine's certificate, or the certificate's fingerprint.
.SH SEE ALSO
.BR vitrine\-desktop (1),
.BR vitrine\-settings (5),
and the manual in share/doc/vitrine.
)";

constexpr std::string_view settingsIntroduction = R"(.SH NAME
vitrine\-settings \- the settings of Vitrine's engine
.SH SYNOPSIS
.I ~/.local/share/vitrine/settings.json
.br
.I /var/lib/vitrine/settings.json
.SH DESCRIPTION
One JSON object in the data folder, such as {"maxBoxes": 100}.
The file, and each setting in it, is optional.
The engine reads it when it starts, and refuses a mistake with its line.
.SH SETTINGS
)";

// One line that roff takes for text, whatever it starts with.
std::string text(std::string_view plain)
{
    std::string line = "\\&";
    for (const char c : plain)
        line += c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '\'' ? "\\(aq" : std::string(1, c);
    return line + '\n';
}

std::string entry(std::string_view term, std::string_view meaning)
{
    return concat(".TP\n.B\n", text(trimmed(term)), text(meaning));
}

std::string heading(std::string_view title, int section)
{
    return concat(".TH ", title, ' ', section, R"( "" "Vitrine )", version(), "\"\n.ad l\n.nh\n");
}

std::string verbsPage()
{
    std::string page = concat(heading("VITRINE", 1), introduction);
    for (const VerbEntry &listed : listedVerbs()) {
        const std::unique_ptr<Verb> verb = listed.make();
        Syntax syntax;
        verb->describe(syntax);
        page += concat(".SS\n", text(trimmed(concat("vitrine ", listed.name, ' ', syntax.words.shown))),
                       text(concat(listed.summary, '.')));
        for (const Syntax::Option &option : syntax.options) {
            if (!option.help.empty())
                page += entry(concat(option.names, ' ', option.placeholder), concat(option.help, '.'));
        }
    }
    return concat(page, closing);
}

std::string settingsPage()
{
    std::string page = concat(heading("VITRINE-SETTINGS", 5), settingsIntroduction);
    const Json defaults = toJson(Settings());
    const Json schema = schemaOf<Settings>(Reading::Arguments);
    for (const auto &[name, setting] : schema["properties"].members()) {
        page += entry(concat('"', name, "\": ", defaults[name].dump()), setting["description"].toString());
        if (const Json *choices = setting.find("enum"))
            page += text(concat("One of ", choices->dump(), '.'));
    }
    return page + ".SH SEE ALSO\n.BR vitrine (1)\n";
}

class Manual : public Verb
{
public:
    void describe(Syntax &syntax) override { syntax.takeWords("{vitrine.1 | vitrine-settings.5}", m_page, 1, 1); }

    Result<int> run() override
    {
        if (m_page[0] != "vitrine.1" && m_page[0] != "vitrine-settings.5")
            return invalidArgument(concat("There is no page ", inQuotes(m_page[0]), "."), "Run vitrine manual --help.");
        print(m_page[0] == "vitrine.1" ? verbsPage() : settingsPage());
        return 0;
    }

private:
    std::vector<std::string> m_page;
};

const RegisterVerb<Manual> registered("manual", {});

} // namespace
} // namespace vitrine::cli
