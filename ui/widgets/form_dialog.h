// A small dialog that asks one question: a heading, some fields, and a button that says what will happen.
#pragma once

#include <QDialog>

class QBoxLayout;
class QPushButton;

namespace vitrine::ui {

// It deletes itself when it closes. Show it with open(), which does not nest an event loop.
class FormDialog : public QDialog
{
public:
    FormDialog(const QString &title, const QString &explanation, const QString &action, QWidget *parent);

    void addField(const QString &caption, QWidget *field);
    void addWidget(QWidget *widget);
    QPushButton *actionButton() const { return m_action; }
    QPushButton *cancelButton() const { return m_cancel; }

private:
    QBoxLayout *m_fields;
    QPushButton *m_action;
    QPushButton *m_cancel;
};

} // namespace vitrine::ui
