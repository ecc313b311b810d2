#include "ui/settings/request_dialog.h"

#include "core/text.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/checked_field.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>

namespace vitrine::ui {

RequestDialog::RequestDialog(Session &session, const QString &title, const QString &explanation, const QString &action,
                             const char *name, QWidget *parent)
    : FormDialog(title, explanation, action, parent)
    , m_session(session)
    , m_problem(new Banner(Banner::Kind::Failure, "problem", this))
{
    setObjectName(name);
    // Above the gap before the buttons, whatever fields are added.
    static_cast<QBoxLayout *>(layout())->insertWidget(layout()->count() - 2, m_problem);
}

void RequestDialog::accept()
{
    if (m_isBusy)
        return;
    m_problem->setMessage({});
    submit();
}

CheckedField *RequestDialog::addLine(const QString &caption, const QString &placeholder, const char *name,
                                     QWidget *beside)
{
    auto *field = new CheckedField(caption, placeholder, name, this, beside);
    addField(caption, field);
    return field;
}

bool RequestDialog::require(CheckedField *field)
{
    if (field->value().empty())
        field->refuse(Tr::tr("Fill this in."));
    return !field->value().empty();
}

void RequestDialog::begin()
{
    m_isBusy = true;
    actionButton()->setEnabled(false);
}

void RequestDialog::finish(const Result<void> &outcome)
{
    m_isBusy = false;
    actionButton()->setEnabled(true);
    if (outcome)
        FormDialog::accept(); // NOLINT(bugprone-parent-virtual-call)
    else if (CheckedField *field = outcome.error().code == ErrorCode::Unavailable ? nullptr : blame(outcome.error()))
        field->refuse(errorText(outcome.error()));
    else
        m_problem->setMessage(errorText(outcome.error()));
}

// The engine quotes the value that it refuses, or the argument's name.
CheckedField *RequestDialog::blame(const Error &error) const
{
    const QList<QLineEdit *> lines = findChildren<QLineEdit *>();
    for (const bool byValue : {true, false}) {
        for (const QLineEdit *line : lines) {
            auto *field = dynamic_cast<CheckedField *>(line->parentWidget());
            if (!field || !field->isVisible())
                continue;
            const std::string word = byValue ? field->value() : line->objectName().toStdString();
            if (!word.empty() && error.message.find(inQuotes(word)) != std::string::npos)
                return field;
        }
    }
    return nullptr;
}

} // namespace vitrine::ui
