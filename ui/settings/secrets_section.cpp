// The engine's secrets, and where it keeps them.
#include "ui/settings/engine_settings.h"
#include "ui/settings/follow.h"
#include "ui/settings/secret_dialog.h"
#include "ui/settings/sections.h"
#include "ui/settings/settings_card.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/confirm.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/document_page.h"
#include "ui/widgets/item_list.h"
#include "ui/widgets/layouts.h"

namespace vitrine::ui {
namespace {

class SecretsSection : public DocumentPage
{
public:
    SecretsSection(Session &session, QWidget *parent)
        : DocumentPage({}, {}, "secretSettings", parent)
        , m_session(session)
        , m_warning(new Banner(Banner::Kind::Warning, "secretWarning", this))
        , m_list(new ItemList("secrets", this))
        , m_store(new ItemList("secretStoreInUse", this))
        , m_add(addButton(Tr::tr("Add a secret"), "addSecret", this, [this] { edit({}); }))
    {
        m_add->setEnabled(false);
        m_store->hide();
        m_list->setEmpty(Icon::Key, Tr::tr("No secrets yet"),
                         Tr::tr("Add a token here instead of pasting it into a conversation."));
        addSection(Tr::tr("Secrets"),
                   Tr::tr("Boxes get them as environment variables. They are masked in the text that an agent reads."),
                   pane(column({m_warning, m_list}), this), m_add);
        SettingsCard *choice =
            (new SettingsCard(session, this))
                ->addChoice(
                    "secretStore", Tr::tr("Store"), Tr::tr("To change it, delete all secrets first."),
                    {{"auto", Tr::tr("Automatic")}, {"keychain", Tr::tr("Keychain")}, {"file", Tr::tr("File")}});
        addSection(Tr::tr("Where they are kept"), {}, pane(column({m_store, choice}), this));

        m_reload = follow(session, operations::secrets, m_list->states(), Tr::tr("The secrets could not be listed"),
                          [this](const SecretList &list) { showList(list); });
        connect(&EngineSettings::of(session), &EngineSettings::changed, this, m_reload);
    }

private:
    void showList(const SecretList &list)
    {
        m_names = list.names;
        m_add->setEnabled(true);
        std::vector<Item> items;
        for (const SecretInfo &secret : list.secrets) {
            const QString name = plainLine(secret.name);
            items.push_back(
                {.key = "secret " + name,
                 .picture = secret.grantable ? Icon::Key : Icon::Lock,
                 .title = name,
                 .detail =
                     dotted({secret.grantable ? Tr::tr("Agents may use it") : Tr::tr("Only you can give it to a box"),
                             Tr::tr("Changed %1").arg(clockText(secret.updatedAt))}),
                 .actions = {
                     {"edit", Tr::tr("Change %1").arg(name), [this, secret] { edit(secret); }, Icon::Edit},
                     {"delete", Tr::tr("Delete %1").arg(name), [this, secret] { remove(secret.name); }, Icon::Trash}}});
        }
        m_list->setItems(items);

        if (list.store == SecretStoreKind::Keychain) {
            m_store->setItems({{"inKeychain", Icon::Lock, Tone::Good, Tr::tr("In the keychain"),
                                Tr::tr("The desktop keychain of the engine's machine holds the values, under the name "
                                       "Vitrine.")}});
        } else {
            m_store->setItems({{"inFile", Icon::File, Tone::Attention, Tr::tr("In a file, not encrypted"),
                                Tr::tr("The values are in secrets.json in the engine's data folder, which only its "
                                       "user can read.")}});
        }
    }

    void edit(const std::optional<SecretInfo> &existing)
    {
        askForSecret(m_session, existing, m_names, this, [this](const QString &warning) {
            m_warning->setMessage(warning);
            m_reload();
        });
    }

    void remove(const std::string &name)
    {
        confirm(Tr::tr("Delete %1?").arg(plainLine(name)),
                Tr::tr("Its value cannot be brought back. Boxes that already have it keep it until they stop."),
                Tr::tr("Delete"), this, [this, name] {
                    m_warning->setMessage({});
                    m_session.perform(operations::deleteSecret, {name}, this, [this](bool) { m_reload(); });
                });
    }

    Session &m_session;
    Banner *m_warning;
    ItemList *m_list;
    ItemList *m_store;
    QPushButton *m_add;
    std::vector<std::string> m_names;
    std::function<void()> m_reload;
};

} // namespace

QWidget *secretsSection(Session &session, QWidget *parent)
{
    return new SecretsSection(session, parent);
}

} // namespace vitrine::ui
