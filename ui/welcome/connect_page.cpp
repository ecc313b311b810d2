#include "ui/welcome/connect_page.h"

#include "core/process.h"
#include "ui/text/tr.h"
#include "ui/welcome/agent_access.h"
#include "ui/welcome/agent_rows.h"
#include "ui/welcome/demo_row.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/document_page.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/surfaces.h"

#include <QPlainTextEdit>

namespace vitrine::ui {
namespace {

QString configuration(const StringMap &variables)
{
    Json server = Json::object({{"command", ownProgram("vitrine").valueOr("vitrine")}, {"args", Json::array({"mcp"})}});
    if (!variables.empty())
        server.set("env", toJson(variables));
    return QString::fromStdString(Json::object({{"mcpServers", Json::object({{"vitrine", server}})}}).dump(2));
}

QWidget *snippet(AgentAccess &access, QWidget *parent)
{
    auto *card = new Card(parent);
    QPlainTextEdit *field = codeField(Tr::tr("MCP configuration"), "mcpSnippet", card);
    const auto refresh = [&access, field] { setCode(field, configuration(access.variables()), 24); };
    QObject::connect(&access, &AgentAccess::changed, field, refresh);
    refresh();
    QPushButton *copy = copyButton(
        Tr::tr("Copy"), Tr::tr("Copied"), "mcpSnippetCopy", [field] { return field->toPlainText(); }, card);
    card->setLayout(row({{field, 1, Qt::AlignVCenter}, column({copy, spring()}, 0, {0, 8, 8, 8})}));
    return card;
}

} // namespace

QWidget *connectPage(Session &session, const Navigate &navigate, QWidget *parent)
{
    auto *page = new DocumentPage(Tr::tr("Connect an agent"),
                                  Tr::tr("Any agent that speaks the Model Context Protocol can work in your boxes."),
                                  "connectPage", parent);
    page->addSection(Tr::tr("On this computer"),
                     Tr::tr("One click adds Vitrine to its configuration, and changes nothing else there."),
                     agentRows(session, page));
    page->addSection(Tr::tr("Any other agent"), Tr::tr("Add this to its MCP configuration."),
                     snippet(AgentAccess::of(session), page));
    page->addSection(Tr::tr("No agent at hand?"), {}, demoRow(session, navigate, page));
    return page;
}

} // namespace vitrine::ui
