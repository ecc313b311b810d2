#include "ui/engines/engine_dialog.h"

#include "core/files.h"
#include "protocol/address.h"
#include "protocol/settings_types.h"
#include "protocol/token.h"
#include "ui/session/engine_trust.h"
#include "ui/session/session.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/icon_button.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/pickers.h"

#include <QFileDialog>
#include <QFileInfo>
#include <QPointer>
#include <QResizeEvent>
#include <QUrl>

#include <array>

namespace vitrine::ui {
namespace {

Error mistake(const QString &message)
{
    return invalidArgument(message.toStdString());
}

// The engine's own words are for a program's author.
QString inPlainWords(const Error &error)
{
    if (error.code == ErrorCode::Unauthorized)
        return Tr::tr("The engine does not accept this token. Use the contents of its person.token.");
    return errorText(error);
}

class EngineDialog : public FormDialog
{
public:
    EngineDialog(Session &session, const RemoteEngine &engine, QWidget *parent)
        : FormDialog(
            engine.id.isEmpty() ? Tr::tr("Add an engine") : Tr::tr("Edit %1").arg(engine.name),
            Tr::tr("Watch the boxes of a machine that runs “vitrine serve”. Its token is kept in your keychain."),
            Tr::tr("Connect"), parent)
        , m_session(session)
        , m_before(engine)
        , m_url(lineField(Tr::tr("Address"), "https://vitrine.example.org:7420", "engineUrl", this))
        , m_token(lineField(Tr::tr("Token"),
                            engine.id.isEmpty() ? Tr::tr("The contents of person.token on that machine")
                                                : Tr::tr("Unchanged"),
                            "engineToken", this))
        , m_name(lineField(Tr::tr("Name"), Tr::tr("Optional"), "engineTitle", this))
        , m_caFile(
              lineField(Tr::tr("Private certificate authority"), Tr::tr("Optional PEM file"), "engineAuthority", this))
        , m_browse(iconButton(Icon::Folder, Tr::tr("Choose a file"), "browseAuthority", this))
        , m_warning(new Banner(Banner::Kind::Warning, "engineWarning", this))
        , m_halves{new Label({}, Type::Code, Tone::Text, this), new Label({}, Type::Code, Tone::Text, this)}
        , m_fingerprint(pane(column({m_halves[0], m_halves[1]}, 0), this))
        , m_consent(checkBox({}, "engineConsent", this))
        , m_problem(new Banner(Banner::Kind::Failure, "engineProblem", this))
    {
        setObjectName("engineDialog");
        m_fingerprint->setObjectName("engineFingerprint");
        m_token->setEchoMode(QLineEdit::Password);
        m_name->setMaxLength(60);
        m_browse->setAutoDefault(false);
        m_url->setText(QString::fromStdString(engine.url));
        m_name->setText(engine.name);
        m_caFile->setText(QString::fromStdString(engine.trust.caFile));
        addField(Tr::tr("Address"), m_url);
        addField(Tr::tr("Token"), m_token);
        addField(Tr::tr("Name"), m_name);
        addField(Tr::tr("Private certificate authority"), pane(row({{m_caFile, 1}, m_browse}), this));
        addWidget(pane(column({m_warning, m_fingerprint, m_consent, m_problem}, 8, {0, 8, 0, 0}), this));
        QWidget *previous = m_name;
        for (QWidget *next :
             std::initializer_list<QWidget *>{m_caFile, m_browse, m_consent, cancelButton(), actionButton()})
            setTabOrder(std::exchange(previous, next), next);

        for (QLineEdit *field : {m_url, m_caFile})
            connect(field, &QLineEdit::textChanged, this, [this] { ask({}, {}, {}); });
        connect(m_consent, &QCheckBox::toggled, this, &EngineDialog::showReadiness);
        connect(m_browse, &QPushButton::clicked, this, &EngineDialog::browse);
        ask({}, {}, {});
    }

    void accept() override
    {
        m_problem->setMessage({});
        const Result<RemoteEngine> engine = entered();
        if (!engine)
            return fail(errorText(engine.error()));
        const QUrl url(QString::fromStdString(engine->url));
        if (url.scheme() == "http" && !isLoopback(url) && !m_consent->isChecked() && engine->url != m_before.url) {
            return ask(
                Tr::tr("This address is not encrypted. Anyone on the way can read the token and control every box."),
                {}, Tr::tr("I trust this network"));
        }
        const Result<std::string> token = parseToken(m_token->text().toStdString(), {});
        // A stored token is never sent to a new address.
        if (!token || (token->empty() && engine->url != m_before.url))
            return fail(Tr::tr("Paste the token: the one line in person.token, in that engine's data folder."));
        m_probe = new EngineClient(this);
        showReadiness();
        if (!token->empty())
            return probe(*engine, *token);
        m_session.engines().askKeychainAgain();
        m_session.engines().readToken(m_before.id,
                                      [this, attempt = m_probe, saved = *engine](const Result<std::string> &kept) {
                                          if (attempt && attempt == m_probe)
                                              kept ? probe(saved, *kept) : fail(errorText(kept.error()));
                                      });
    }

protected:
    // It grows around its middle, or a question would push the buttons off a small screen.
    void resizeEvent(QResizeEvent *event) override
    {
        if (isVisible() && event->oldSize().isValid())
            move(x(), qMax(0, y() - (event->size().height() - event->oldSize().height()) / 2));
    }

private:
    Result<RemoteEngine> entered() const
    {
        RemoteEngine engine{m_before.id, plainLine(m_name->text().toStdString()), TRY(engineUrlFrom(m_url->text()))};
        if (engine.name.isEmpty())
            engine.name = QUrl(QString::fromStdString(engine.url)).host();
        if (const QString file = m_caFile->text().trimmed(); !file.isEmpty()) {
            if (!QFileInfo(file).isFile() || !QFileInfo(file).isReadable())
                return mistake(Tr::tr("The file %1 cannot be read.").arg(plainLine(file.toStdString())));
            engine.trust.caFile = absolutePath(file.toStdString());
        }
        if (m_consent->isChecked() && !m_shownFingerprint.empty())
            engine.trust = {.fingerprint = m_shownFingerprint};
        else if (engine.url == m_before.url && engine.trust.caFile.empty())
            engine.trust.fingerprint = m_before.trust.fingerprint;
        for (const RemoteEngine &other : m_session.engines().remotes()) {
            if (other.url == engine.url && other.id != engine.id)
                return mistake(Tr::tr("This engine is already in the list, as %1.").arg(other.name));
        }
        return engine;
    }

    // Only the person may read the settings, so this tells their token from the agent's.
    void probe(const RemoteEngine &engine, const std::string &token)
    {
        m_probe->setEndpoint({engine.url, token, engine.trust});
        m_probe->call(
            operations::settings, {}, m_probe,
            [this, engine, token, attempt = m_probe](const Result<SettingsView> &answer) {
                if (attempt != m_probe)
                    return;
                if (answer)
                    return finish(engine, token);
                const std::string fingerprint = refusedFingerprint(answer.error());
                if (fingerprint.empty())
                    return fail(inPlainWords(answer.error()));
                const bool hasChanged = engine.url == m_before.url && !m_before.trust.fingerprint.empty();
                const QString warning =
                    hasChanged
                        ? Tr::tr("This is not the certificate that you confirmed before. Unless it was replaced on "
                                 "purpose, someone may be posing as the engine. Its fingerprint is now:")
                        : Tr::tr("%1 Compare its fingerprint with the one that “vitrine serve” printed:")
                              .arg(errorText(answer.error()));
                ask(warning, fingerprint, Tr::tr("The fingerprints are the same"));
            });
    }

    void finish(const RemoteEngine &engine, const std::string &token)
    {
        FormDialog::accept();
        m_session.engines().save(engine, token, [&session = m_session](const Result<void> &kept) {
            if (kept)
                return;
            const QString why =
                Tr::tr("The keychain did not take the token, so you will be asked for it after a restart: %1");
            emit session.refused({ErrorCode::Unavailable, why.arg(errorText(kept.error())).toStdString()});
        });
    }

    // Empty texts withdraw the question, and with it the answer.
    void ask(const QString &warning, const std::string &fingerprint, const QString &consent)
    {
        constexpr int half = 48;
        m_shownFingerprint = fingerprint;
        m_warning->setMessage(warning);
        const QString whole = QString::fromStdString(fingerprint);
        m_halves[0]->setText(whole.left(half));
        m_halves[1]->setText(whole.mid(half));
        m_fingerprint->setAccessibleName(whole);
        m_fingerprint->setVisible(!fingerprint.empty());
        m_consent->setText(consent);
        m_consent->setAccessibleName(consent);
        m_consent->setChecked(false);
        m_consent->setVisible(!consent.isEmpty());
        if (!consent.isEmpty())
            m_consent->setFocus();
        fail({});
    }

    // It also ends the attempt that is under way.
    void fail(const QString &problem)
    {
        m_problem->setMessage(problem);
        if (m_probe)
            std::exchange(m_probe, nullptr)->deleteLater();
        showReadiness();
    }

    void showReadiness()
    {
        actionButton()->setText(m_probe ? Tr::tr("Connecting…") : Tr::tr("Connect"));
        actionButton()->setEnabled(!m_probe && (m_consent->isHidden() || m_consent->isChecked()));
    }

    void browse()
    {
        auto *picker = new QFileDialog(this, Tr::tr("Private certificate authority"));
        picker->setAttribute(Qt::WA_DeleteOnClose);
        picker->setFileMode(QFileDialog::ExistingFile);
        connect(picker, &QFileDialog::fileSelected, m_caFile, &QLineEdit::setText);
        picker->open();
    }

    Session &m_session;
    RemoteEngine m_before;
    QLineEdit *m_url;
    QLineEdit *m_token;
    QLineEdit *m_name;
    QLineEdit *m_caFile;
    QPushButton *m_browse;
    Banner *m_warning;
    std::array<Label *, 2> m_halves;
    QWidget *m_fingerprint;
    QCheckBox *m_consent;
    Banner *m_problem;
    std::string m_shownFingerprint;
    QPointer<EngineClient> m_probe;
};

} // namespace

Result<std::string> engineUrlFrom(const QString &typed)
{
    QString text = typed.trimmed();
    if (!text.contains("://"))
        text.prepend(isLoopback(QUrl("http://" + text)) ? "http://" : "https://");
    std::optional<HttpUrl> url = parseHttpUrl(text.toStdString());
    if (!url || url->path.find_first_of("?#") != std::string::npos)
        return mistake(Tr::tr("Write the address like https://vitrine.example.org:7420."));
    // The address that agents are given is the one most likely to be at hand.
    if (url->path.ends_with("/mcp"))
        url->path.resize(url->path.rfind('/'));
    return (url->secure ? "https://" : "http://") + url->authority.text() + url->path;
}

void openEngineDialog(Session &session, const RemoteEngine &engine, QWidget *parent)
{
    (new EngineDialog(session, engine, parent))->open();
}

} // namespace vitrine::ui
