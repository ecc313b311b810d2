// A page that is read from top to bottom: a title, then sections in one column.
#pragma once

#include <QWidget>

class QBoxLayout;

namespace vitrine::ui {

class DocumentPage : public QWidget
{
public:
    DocumentPage(const QString &title, const QString &subtitle, const char *name, QWidget *parent);

    void addSection(const QString &heading, const QString &explanation, QWidget *content);

private:
    QBoxLayout *m_sections;
};

} // namespace vitrine::ui
