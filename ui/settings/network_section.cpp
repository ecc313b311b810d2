// Exceptions to what boxes may reach and trust, and the way that their connections take.
#include "ui/session/session.h"
#include "ui/settings/certificates.h"
#include "ui/settings/engine_settings.h"
#include "ui/settings/sections.h"
#include "ui/settings/settings_card.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/checked_field.h"
#include "ui/widgets/confirm.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/document_page.h"
#include "ui/widgets/file_prompt.h"
#include "ui/widgets/icon_button.h"
#include "ui/widgets/item_list.h"
#include "ui/widgets/layouts.h"

#include <QDateTime>
#include <QLocale>
#include <QPointer>
#include <QSslCertificate>

#include <algorithm>

namespace vitrine::ui {
namespace {

using Texts = std::vector<std::string>;

const char *const privateNames = "allowPrivate";
const char *const authorities = "caCertificates";

Item describeCertificate(const std::string &pem)
{
    const QSslCertificate certificate(QByteArray::fromStdString(pem));
    const QString name = plainLine(certificate.subjectDisplayName().toStdString(), 100);
    const QString day = QLocale().toString(certificate.expiryDate().date(), QLocale::ShortFormat);
    const bool expired = certificate.expiryDate() < QDateTime::currentDateTime();
    const QString digest = certificate.digest(QCryptographicHash::Sha256).left(8).toHex(':').toUpper();
    return {.key = "certificate " + name,
            .picture = expired ? Icon::Warning : Icon::Lock,
            .tone = expired ? Tone::Bad : Tone::Muted,
            .title = name.isEmpty() ? Tr::tr("A certificate without a name") : name,
            .detail = dotted({expired ? Tr::tr("Expired on %1").arg(day) : Tr::tr("Valid until %1").arg(day),
                              "SHA-256 " + digest + "…"})};
}

class NetworkSection : public DocumentPage
{
public:
    NetworkSection(Session &session, QWidget *parent)
        : DocumentPage({}, {}, "networkSettings", parent)
        , m_session(session)
        , m_settings(EngineSettings::of(session))
        , m_allow(button(Tr::tr("Allow"), "allowName", this))
        , m_name(new CheckedField(Tr::tr("Private name to allow"), "git.corp.example, *.corp.example:443, 10.1.0.0/16",
                                  "privateName", this, m_allow))
        , m_names(new ItemList("privateNames", this))
        , m_addFile(withIcon(button(Tr::tr("Add from a file"), "addCertificate", this), Icon::Add))
        , m_fileProblem(new Banner(Banner::Kind::Failure, "certificateProblem", this))
        , m_certificates(new ItemList("certificates", this))
    {
        addSection(Tr::tr("Private names"),
                   Tr::tr("Boxes cannot reach this machine or your local network. What you allow here is open to "
                          "every box that has the internet."),
                   pane(column({m_name, m_names}), this));
        addSection(Tr::tr("Certificate authorities"),
                   Tr::tr("Boxes that start from now on trust these too, such as your company's own."),
                   pane(column({m_fileProblem, m_certificates}), this), m_addFile);
        addSection(Tr::tr("Connections"), {},
                   (new SettingsCard(session, this))
                       ->addText("networkProxy", Tr::tr("Proxy"),
                                 Tr::tr("http://host:port, socks5://host:port, or none."),
                                 Tr::tr("The engine's system proxy"))
                       ->addNumber("maxConnections", Tr::tr("Open connections of one box"), {}, {}));

        m_name->line()->setText(m_settings.unsaved()[privateNames].text);
        connect(m_name->line(), &QLineEdit::textChanged, this,
                [this](const QString &text) { m_settings.unsaved()[privateNames].text = text; });
        connect(m_name->line(), &QLineEdit::returnPressed, m_allow, &QPushButton::click);
        connect(m_allow, &QPushButton::clicked, this, [this] { allow(); });
        connect(m_addFile, &QPushButton::clicked, this, [this] {
            askForFile(Tr::tr("Add a certificate authority"), {Tr::tr("Certificates (*.pem *.crt *.cer *.der)")}, this,
                       [this](const QString &path) { trust(path); });
        });
        connect(&m_settings, &EngineSettings::changed, this, [this] { refresh(); });
        refresh();
    }

private:
    void refresh()
    {
        // A list is sent whole, so a second change has to build on the answer to the first.
        const bool ready = m_settings.isLoaded() && !m_isBusy;
        m_allow->setEnabled(ready);
        m_addFile->setEnabled(ready);
        const SettingsView view = m_settings.view();
        std::vector<Item> items;
        for (const std::string &rule : view.allowPrivate) {
            const QString name = plainLine(rule);
            items.push_back({.key = "private " + name,
                             .picture = Icon::Globe,
                             .title = name,
                             .actions = {{"delete", Tr::tr("Remove %1").arg(name),
                                          [this, rule] { drop(privateNames, m_settings.view().allowPrivate, rule); },
                                          Icon::Trash, ButtonKind::Plain, ready}}});
        }
        m_names->setItems(std::exchange(items, {}));
        for (const std::string &pem : view.caCertificates) {
            Item &item = items.emplace_back(describeCertificate(pem));
            item.actions = {{"delete", Tr::tr("Remove %1").arg(item.title),
                             [this, pem, title = item.title] { distrust(pem, title); }, Icon::Trash, ButtonKind::Plain,
                             ready}};
        }
        m_certificates->setItems(items);
    }

    // `then` is called only while this page is there. Without it or the page, the window shows a refusal.
    void save(const char *setting, const Texts &texts, const Done<void> &then = {})
    {
        m_isBusy = true;
        refresh();
        m_settings.change(setting, toJson(texts),
                          [this, alive = QPointer(this), &session = m_session, then](const Result<void> &saved) {
                              if (alive) {
                                  m_isBusy = false;
                                  refresh();
                              }
                              if (alive && then)
                                  then(saved);
                              else if (!saved)
                                  emit session.refused(saved.error());
                          });
    }

    void drop(const char *setting, Texts texts, const std::string &unwanted)
    {
        std::erase(texts, unwanted);
        save(setting, texts);
    }

    static Texts merged(Texts texts, const Texts &more)
    {
        for (const std::string &text : more) {
            if (std::ranges::find(texts, text) == texts.end())
                texts.push_back(text);
        }
        return texts;
    }

    void allow()
    {
        const QString typed = m_name->line()->text();
        Texts rules;
        for (const QString &rule : QString(typed).replace(',', ' ').simplified().split(' ', Qt::SkipEmptyParts))
            rules.push_back(rule.toStdString());
        if (rules.empty())
            return m_name->refuse(Tr::tr("Enter a name, an address or a range of addresses."));
        save(privateNames, merged(m_settings.view().allowPrivate, rules), [this, typed](const Result<void> &saved) {
            if (!saved)
                m_name->refuse(errorText(saved.error()));
            else if (m_name->line()->text() == typed)
                m_name->line()->clear();
        });
    }

    void trust(const QString &path)
    {
        const auto report = [this](const Result<void> &outcome) {
            m_fileProblem->setMessage(outcome ? QString() : errorText(outcome.error()));
        };
        const Texts found = TRY_ASYNC(report, certificatesIn(path));
        save(authorities, merged(m_settings.view().caCertificates, found), report);
    }

    void distrust(const std::string &pem, const QString &title)
    {
        confirm(Tr::tr("Remove %1?").arg(title), Tr::tr("Boxes that start from now on will not trust it."),
                Tr::tr("Remove"), this, [this, pem] { drop(authorities, m_settings.view().caCertificates, pem); });
    }

    Session &m_session;
    EngineSettings &m_settings;
    QPushButton *m_allow;
    CheckedField *m_name;
    ItemList *m_names;
    QPushButton *m_addFile;
    Banner *m_fileProblem;
    ItemList *m_certificates;
    bool m_isBusy = false;
};

} // namespace

QWidget *networkSection(Session &session, QWidget *parent)
{
    return new NetworkSection(session, parent);
}

} // namespace vitrine::ui
