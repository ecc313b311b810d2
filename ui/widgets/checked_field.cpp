#include "ui/widgets/checked_field.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"

#include <QAccessible>
#include <QVariant>

namespace vitrine::ui {

void showProblem(QWidget *control, Label *label, const QString &problem)
{
    if (label->text() == problem)
        return;
    label->setText(problem);
    label->setHidden(problem.isEmpty());
    control->setProperty(refusedProperty, !problem.isEmpty());
    control->setAccessibleDescription(problem);
    control->update();
    if (!problem.isEmpty()) {
        QAccessibleEvent alert(label, QAccessible::Alert);
        QAccessible::updateAccessibility(&alert);
    }
}

Label *problemLabel(const QWidget *control, QWidget *parent)
{
    Label *label = (new Label({}, Type::Body, Tone::Bad, parent))->wrapped(6);
    label->setObjectName(control->objectName() + "Problem");
    label->hide();
    return label;
}

CheckedField::CheckedField(const QString &accessibleName, const QString &placeholder, const char *name, QWidget *parent,
                           QWidget *beside)
    : QWidget(parent)
    , m_line(lineField(accessibleName, placeholder, name, this))
    , m_problem(problemLabel(m_line, this))
{
    QBoxLayout *first = row({{m_line, 1}});
    if (beside)
        first->addWidget(beside);
    setLayout(column({first, m_problem}, 4));
    setFocusProxy(m_line);
    connect(m_line, &QLineEdit::textChanged, this, [this] { showProblem(m_line, m_problem, {}); });
}

std::string CheckedField::value() const
{
    return m_line->text().trimmed().toStdString();
}

void CheckedField::refuse(const QString &problem)
{
    showProblem(m_line, m_problem, problem);
    m_line->setFocus();
}

} // namespace vitrine::ui
