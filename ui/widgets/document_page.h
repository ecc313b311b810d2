// A page that is read from top to bottom: a title, then sections in one column.
#pragma once

#include <QWidget>

class QBoxLayout;

namespace vitrine::ui {

class DocumentPage : public QWidget
{
public:
    // One that is a tab of another page has no title.
    DocumentPage(const QString &title, const QString &subtitle, const char *name, QWidget *parent);

    // `action` goes to the right of the heading.
    void addSection(const QString &heading, const QString &explanation, QWidget *content, QWidget *action = nullptr);
    void addWidget(QWidget *content);
    // In a wide window the column is otherwise at the left.
    void centre();

private:
    QBoxLayout *m_sections;
    QBoxLayout *m_across;
};

} // namespace vitrine::ui
