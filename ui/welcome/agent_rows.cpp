#include "ui/welcome/agent_rows.h"

#include "client/connect/agent_clients.h"
#include "core/files.h"
#include "core/process.h"
#include "ui/session/background.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/welcome/agent_access.h"
#include "ui/widgets/checked_field.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/item_list.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"

#include <QDir>

#include <map>

namespace vitrine::ui {
namespace {

enum class Link { Absent, Working, Present, JustMade, Failed };

struct Standing
{
    Link link = Link::Absent;
    Error problem;
};

Result<ServerEntry> entryWith(StringMap variables)
{
    return ServerEntry{"vitrine", TRY(ownProgram("vitrine")), {"mcp"}, std::move(variables)};
}

Result<bool> isInstalled(const AgentClient &client, const StringMap &variables)
{
    const std::string text = TRY(readFile(TRY(usualFile(client))));
    return TRY(withServer(client, text, TRY(entryWith(variables)))) == text;
}

QString shortPath(const AgentClient &client)
{
    const QString path = plainLine(usualFile(client).valueOr({}));
    return path.startsWith(QDir::homePath() + '/') ? '~' + path.mid(QDir::homePath().size()) : path;
}

class AgentRows : public QWidget
{
public:
    AgentRows(Session &session, QWidget *parent)
        : QWidget(parent)
        , m_access(AgentAccess::of(session))
        , m_use(button(Tr::tr("Use"), "useAgentToken", this))
        , m_token(new CheckedField(Tr::tr("The engine's agent token"), {}, "agentToken", this, m_use))
        , m_question(
              pane(column({(new Label(Tr::tr("This engine is on another machine. Paste the contents of agent.token "
                                             "from its data folder."),
                                      Type::Body, Tone::Text, this))
                               ->wrapped(3),
                           m_token},
                          6),
                   this))
        , m_list(new ItemList("agents", this))
    {
        setLayout(column({m_question, m_list}, 10));
        m_token->line()->setEchoMode(QLineEdit::Password);
        connect(m_token->line(), &QLineEdit::returnPressed, m_use, &QPushButton::click);
        connect(m_use, &QPushButton::clicked, this, [this] {
            m_access.offerToken(m_token->line()->text(), this, [this](const Result<void> &taken) {
                if (!taken)
                    m_token->refuse(errorText(taken.error()));
            });
        });
        connect(&m_access, &AgentAccess::changed, this, [this] { inspect(); });
        inspect();
    }

private:
    void inspect()
    {
        m_question->setVisible(m_access.needsToken());
        if (m_inspected == m_access.variables())
            return;
        m_inspected = m_access.variables();
        m_standings.clear();
        refresh();
        for (const AgentClient &client : agentClients()) {
            inBackground<bool>(
                this, [&client, variables = *m_inspected] { return isInstalled(client, variables); },
                [this, &client, asked = m_inspected](const Result<bool> &installed) {
                    if (asked == m_inspected && installed.valueOr(false)
                        && m_standings[client.name].link == Link::Absent)
                        settle(client, {Link::Present});
                });
        }
    }

    void install(const AgentClient &client)
    {
        settle(client, {Link::Working});
        inBackground<bool>(
            this,
            [&client, variables = m_access.variables()]() -> Result<bool> {
                return installServer(client, absolutePath(TRY(usualFile(client))), TRY(entryWith(variables)));
            },
            [this, &client](const Result<bool> &changed) {
                settle(client, changed ? Standing{Link::JustMade} : Standing{Link::Failed, changed.error()});
            });
    }

    void settle(const AgentClient &client, Standing standing)
    {
        m_standings[client.name] = std::move(standing);
        refresh();
    }

    Item describe(const AgentClient &client)
    {
        const auto &[link, problem] = m_standings[client.name];
        const QString title = plainLine(client.title);
        Item item{.key = "agent " + plainLine(client.name),
                  .picture = Icon::Terminal,
                  .title = title,
                  .detail = shortPath(client)};
        if (link == Link::Present || link == Link::JustMade) {
            item.picture = Icon::Success;
            item.tone = Tone::Good;
            item.state = Tr::tr("Connected");
            if (link == Link::JustMade)
                item.detail = Tr::tr("Restart %1, and ask it to work in a Vitrine box.").arg(title);
            return item;
        }
        if (link == Link::Failed) {
            item.picture = Icon::Error;
            item.tone = Tone::Bad;
            item.detail = problem.code == ErrorCode::Conflict
                              ? Tr::tr("%1 already has a server named vitrine, with other settings. Remove that entry, "
                                       "and try again.")
                                    .arg(shortPath(client))
                              : Tr::tr("%1 was left as it is. %2").arg(shortPath(client), errorText(problem));
        }
        item.actions = {{"connect",
                         link == Link::Failed ? Tr::tr("Try again") : Tr::tr("Connect"),
                         [this, &client] { install(client); },
                         {},
                         ButtonKind::Plain,
                         link != Link::Working && !m_access.needsToken()}};
        return item;
    }

    void refresh()
    {
        std::vector<Item> items;
        for (const AgentClient &client : agentClients())
            items.push_back(describe(client));
        m_list->setItems(items);
    }

    AgentAccess &m_access;
    QPushButton *m_use;
    CheckedField *m_token;
    QWidget *m_question;
    ItemList *m_list;
    std::optional<StringMap> m_inspected; // the variables that the standings are true of
    std::map<std::string_view, Standing> m_standings;
};

} // namespace

QWidget *agentRows(Session &session, QWidget *parent)
{
    return new AgentRows(session, parent);
}

} // namespace vitrine::ui
