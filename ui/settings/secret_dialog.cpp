#include "ui/settings/secret_dialog.h"

#include "client/saved_text.h"
#include "core/text.h"
#include "ui/settings/request_dialog.h"
#include "ui/settings/small_file.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/checked_field.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_prompt.h"
#include "ui/widgets/icon_button.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/pickers.h"
#include "ui/widgets/tab_order.h"

#include <algorithm>

namespace vitrine::ui {
namespace {

Result<std::string> secretIn(const QString &path)
{
    std::string text = TRY(textAsMeant(TRY(readSmallFile(path))));
    if (text.empty())
        return invalidArgument(Tr::tr("That file is empty.").toStdString());
    if (validUtf8(text) != text || text.find('\0') != std::string::npos)
        return invalidArgument(Tr::tr("That file is not UTF-8 text. Encode binary data with base64.").toStdString());
    return text;
}

class SecretDialog : public RequestDialog
{
public:
    SecretDialog(Session &session, const std::optional<SecretInfo> &existing, std::vector<std::string> taken,
                 QWidget *parent)
        : RequestDialog(session, existing ? Tr::tr("Change a secret") : Tr::tr("Add a secret"),
                        existing ? Tr::tr("Boxes that already have it keep the value that they were given.")
                                 : Tr::tr("A box gets it as an environment variable. The value is "
                                          "never shown again, here or to an agent."),
                        Tr::tr("Save"), "secretDialog", parent)
        , m_isNew(!existing)
        , m_taken(std::move(taken))
        , m_name(addLine(Tr::tr("Name"), "GITHUB_TOKEN", "name"))
        , m_value(addLine(Tr::tr("Value"), existing ? Tr::tr("Unchanged") : QString(), "value", valueButtons()))
        , m_grantable(checkBox(Tr::tr("Agents may give it to their boxes"), "grantable", this))
    {
        m_value->line()->setEchoMode(QLineEdit::Password);
        m_value->line()->setMaxLength(2 << 20); // beyond any limit, so that a long value is refused and never cut
        m_grantable->setChecked(!existing || existing->grantable);
        addWidget(pane(row({m_grantable}, 0, {0, 8, 0, 0}), this));
        if (existing) {
            m_name->line()->setText(QString::fromStdString(existing->name));
            m_name->setEnabled(false);
            m_value->setFocus();
        }
        orderTabsAround(this);
    }

    const QString &warning() const { return m_warning; }

private:
    QWidget *valueButtons()
    {
        QPushButton *reveal = iconButton(Icon::Eye, Tr::tr("Show the value"), "reveal", this);
        reveal->setCheckable(true);
        connect(reveal, &QPushButton::toggled, this,
                [this](bool on) { m_value->line()->setEchoMode(on ? QLineEdit::Normal : QLineEdit::Password); });
        QPushButton *load = iconButton(Icon::Folder, Tr::tr("Read the value from a file"), "fromFile", this);
        connect(load, &QPushButton::clicked, this, [this] {
            askForFile(Tr::tr("Read the value from a file"), {}, this, [this](const QString &path) {
                if (const Result<std::string> text = secretIn(path))
                    m_value->line()->setText(QString::fromStdString(*text));
                else
                    m_value->refuse(errorText(text.error()));
            });
        });
        return pane(row({reveal, load}, 0), this);
    }

    void submit() override
    {
        if (!require(m_name))
            return;
        SetSecretRequest request{.name = m_name->value(), .grantable = m_grantable->isChecked()};
        if (const Result<void> allowed = checkSecretName(request.name); !allowed)
            return m_name->refuse(errorText(allowed.error()));
        if (m_isNew && std::ranges::find(m_taken, request.name) != m_taken.end())
            return m_name->refuse(Tr::tr("There is a secret of this name. Change that one, or choose another name."));
        if (m_isNew || !m_value->line()->text().isEmpty()) {
            if (!require(m_value))
                return;
            // A paste brings its line ending along.
            const std::string value = textAsMeant(m_value->line()->text().toStdString()).valueOr({});
            if (trimmed(value) != value && trimmed(value).find('\n') == std::string_view::npos)
                return m_value->refuse(Tr::tr("The value has spaces around it. Remove them."));
            request.value = value;
        }
        begin();
        session().client().call(operations::setSecret, request, this, [this](const Result<SetSecretResult> &stored) {
            if (stored)
                m_warning = plainLine(stored->warning, 600);
            finish(stored ? Result<void>() : stored.error());
        });
    }

    CheckedField *blame(const Error &error) const override
    {
        // The name has been checked here.
        return error.code == ErrorCode::InvalidArgument || error.code == ErrorCode::TooLarge ? m_value : nullptr;
    }

    bool m_isNew;
    std::vector<std::string> m_taken;
    CheckedField *m_name;
    CheckedField *m_value;
    QCheckBox *m_grantable;
    QString m_warning;
};

} // namespace

void askForSecret(Session &session, const std::optional<SecretInfo> &existing, std::vector<std::string> taken,
                  QWidget *parent, const std::function<void(const QString &)> &saved)
{
    auto *dialog = new SecretDialog(session, existing, std::move(taken), parent);
    QObject::connect(dialog, &QDialog::accepted, parent, [dialog, saved] { saved(dialog->warning()); });
    dialog->open();
}

} // namespace vitrine::ui
