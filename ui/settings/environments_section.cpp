// The environments that boxes can be started in.
#include "core/text.h"
#include "ui/settings/environment_dialog.h"
#include "ui/settings/follow.h"
#include "ui/settings/sections.h"
#include "ui/widgets/confirm.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/document_page.h"
#include "ui/widgets/item_list.h"

namespace vitrine::ui {
namespace {

QString summaryOf(const EnvironmentInfo &environment)
{
    std::vector<std::string> addresses;
    for (const EnvironmentAddress &route : environment.addresses) {
        const bool isSame = route.target.empty() || route.target == route.address;
        addresses.push_back(isSame ? route.address : concat(route.address, " → ", route.target));
    }
    return dotted({plainLine(join(addresses, ", ")), plainLine(join(environment.settings, ", "))});
}

class EnvironmentsSection : public DocumentPage
{
public:
    EnvironmentsSection(Session &session, QWidget *parent)
        : DocumentPage({}, {}, "environmentSettings", parent)
        , m_session(session)
        , m_list(new ItemList("environments", this))
        , m_add(addButton(Tr::tr("Add an environment"), "addEnvironment", this, [this] { edit({}); }))
    {
        m_add->setEnabled(false);
        m_list->setEmpty(Icon::Link, Tr::tr("No environments yet"),
                         Tr::tr("Add one to let a box reach your staging database, or a server on this machine."));
        addSection(Tr::tr("Environments"),
                   Tr::tr("Named sets of private addresses and variables. Any agent can start a box in one, and sees "
                          "its addresses and the names of its variables."),
                   m_list, m_add);
        m_reload =
            follow(session, operations::environments, m_list->states(), Tr::tr("The environments could not be listed"),
                   [this](const EnvironmentList &list) { showList(list); });
    }

private:
    void showList(const EnvironmentList &list)
    {
        m_add->setEnabled(true);
        m_names.clear();
        std::vector<Item> items;
        for (const EnvironmentInfo &each : list.environments) {
            const QString name = plainLine(each.name);
            m_names.push_back(each.name);
            items.push_back(
                {.key = "environment " + name,
                 .picture = Icon::Link,
                 .title = name,
                 .detail = summaryOf(each),
                 .actions = {
                     {"edit", Tr::tr("Change %1").arg(name), [this, each] { edit(each); }, Icon::Edit},
                     {"delete", Tr::tr("Delete %1").arg(name), [this, each] { remove(each.name); }, Icon::Trash}}});
        }
        m_list->setItems(items);
    }

    void edit(const std::optional<EnvironmentInfo> &existing)
    {
        askForEnvironment(m_session, existing, m_names, this, m_reload);
    }

    void remove(const std::string &name)
    {
        confirm(Tr::tr("Delete %1?").arg(plainLine(name)),
                Tr::tr("No box can be started in it any more, and the values of its variables cannot be brought back."),
                Tr::tr("Delete"), this, [this, name] {
                    m_session.perform(operations::deleteEnvironment, {name}, this, [this](bool) { m_reload(); });
                });
    }

    Session &m_session;
    ItemList *m_list;
    QPushButton *m_add;
    std::vector<std::string> m_names;
    std::function<void()> m_reload;
};

} // namespace

QWidget *environmentsSection(Session &session, QWidget *parent)
{
    return new EnvironmentsSection(session, parent);
}

} // namespace vitrine::ui
