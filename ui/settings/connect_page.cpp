#include "ui/settings/connect_page.h"

#include "client/endpoint.h"
#include "core/fields.h"
#include "core/process.h"
#include "ui/text/tr.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/document_page.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/surfaces.h"

#include <QPlainTextEdit>
#include <QRegularExpression>

namespace vitrine::ui {
namespace {

// What `vitrine` needs in order to find the engine that this window shows. Never the person's token.
StringMap variables()
{
    if (const std::optional<Endpoint> named = endpointFromEnvironment())
        return {{"VITRINE_URL", named->url},
                {"VITRINE_TOKEN", Tr::tr("the contents of that engine's agent.token").toStdString()}};
    StringMap set;
    const Result<DataFolder> folder = DataFolder::fromEnvironment();
    if (folder && !environmentValue("VITRINE_HOME").empty())
        set.emplace_back("VITRINE_HOME", folder->path());
    if (folder && !environmentValue("VITRINE_IMAGES").empty())
        set.emplace_back("VITRINE_IMAGES", folder->images());
    return set;
}

QString configuration(const std::string &program)
{
    Json server = Json::object({{"command", program}, {"args", Json::array({"mcp"})}});
    if (!variables().empty())
        server.set("env", toJson(variables()));
    return QString::fromStdString(Json::object({{"mcpServers", Json::object({{"vitrine", server}})}}).dump(2));
}

QString shellWord(const std::string &word)
{
    static const QRegularExpression harmless(QRegularExpression::anchoredPattern("[\\w/:.-]+"));
    QString text = QString::fromStdString(word);
    return harmless.match(text).hasMatch() ? text : '\'' + text.replace("'", "'\\''") + '\'';
}

QString commandLine(const std::string &program, const char *verb)
{
    QStringList words;
    for (const auto &[name, value] : variables())
        words << QString::fromStdString(name) + '=' + shellWord(value);
    return (words << shellWord(program) << verb).join(' ');
}

QWidget *snippet(const QString &text, const QString &accessibleName, const char *name, QWidget *parent)
{
    auto *card = new Card(parent);
    QPlainTextEdit *field = codeField(accessibleName, name, card);
    setCode(field, text, 24);
    QPushButton *copy = copyButton(
        Tr::tr("Copy"), Tr::tr("Copied"), name + QByteArray("Copy"), [text] { return text; }, card);
    card->setLayout(row({{field, 1, Qt::AlignVCenter}, column({copy, spring()}, 0, {0, 8, 8, 8})}));
    return card;
}

} // namespace

QWidget *connectPage(QWidget *parent)
{
    const std::string program = ownProgram("vitrine").valueOr("vitrine");
    auto *page = new DocumentPage(Tr::tr("Connect an agent"),
                                  Tr::tr("Any agent that speaks the Model Context Protocol can work in your boxes."),
                                  "connectPage", parent);
    page->addSection(Tr::tr("Claude Code, Codex, Cursor or VS Code"),
                     Tr::tr("Run this in a terminal, with claude, codex, cursor or vscode. Restart the agent, and ask "
                            "it to work in a Vitrine box."),
                     snippet(commandLine(program, "connect claude --install"), Tr::tr("Command that connects an agent"),
                             "connectSnippet", page));
    page->addSection(Tr::tr("Any other agent"), Tr::tr("Add this to its MCP configuration."),
                     snippet(configuration(program), Tr::tr("MCP configuration"), "mcpSnippet", page));
    page->addSection(
        Tr::tr("No agent at hand?"),
        Tr::tr("This command plays one. It drives a small web app in Chromium, and asks you for a review."),
        snippet(commandLine(program, "demo"), Tr::tr("Command that runs the demo"), "demoSnippet", page));
    return page;
}

} // namespace vitrine::ui
