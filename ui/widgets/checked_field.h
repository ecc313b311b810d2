// A control with room beneath it for why its value was refused.
#pragma once

#include <QWidget>

#include <string>

class QLineEdit;

namespace vitrine::ui {

class Label;

// Marks `control` as refused, or with an empty `problem` no longer, and shows that in `label`.
void showProblem(QWidget *control, Label *label, const QString &problem);
// Named after the control, with "Problem" at the end.
Label *problemLabel(const QWidget *control, QWidget *parent);

class CheckedField : public QWidget
{
public:
    // `beside`, if there is one, is put to the right of the line.
    CheckedField(const QString &accessibleName, const QString &placeholder, const char *name, QWidget *parent,
                 QWidget *beside = nullptr);

    QLineEdit *line() const { return m_line; }
    // Without the spaces around it.
    std::string value() const;
    // It stays until the text is edited. The line gets the focus.
    void refuse(const QString &problem);

private:
    QLineEdit *m_line;
    Label *m_problem;
};

} // namespace vitrine::ui
