#include "ui/widgets/form_dialog.h"

#include "ui/text/tr.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"

namespace vitrine::ui {

FormDialog::FormDialog(const QString &title, const QString &explanation, const QString &action, QWidget *parent)
    : QDialog(parent)
    , m_fields(column({}, 6))
    , m_action(button(action, "confirm", this, ButtonKind::Primary))
    , m_cancel(button(Tr::tr("Cancel"), "cancel", this))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    m_action->setDefault(true);
    m_cancel->setAutoDefault(true);
    connect(m_action, &QPushButton::clicked, this, &QDialog::accept);
    connect(m_cancel, &QPushButton::clicked, this, &QDialog::reject);

    auto *heading = new Label(title, Type::Heading, Tone::Text, this);
    heading->setFixedWidth(420);
    setLayout(column({heading, (new Label(explanation, Type::Body, Tone::Muted, this))->wrapped(5), m_fields, gap(10),
                      row({spring(), m_cancel, m_action})},
                     6, pageMargins));
    layout()->setSizeConstraint(QLayout::SetFixedSize);
}

void FormDialog::addField(const QString &caption, QWidget *field)
{
    if (!focusWidget())
        field->setFocus();
    m_fields->addSpacing(8);
    addWidget(new Label(caption, Type::Medium, Tone::Text, this));
    addWidget(field);
}

void FormDialog::addWidget(QWidget *widget)
{
    m_fields->addWidget(widget);
}

} // namespace vitrine::ui
