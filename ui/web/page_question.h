// A page's alert(), confirm() or prompt(), as a band inside its card. As a dialog it could pass for the app's own, and
// a page that asks for ever would lock the window.
#pragma once

#include "ui/web/web_view.h"
#include "ui/widgets/surfaces.h"

class QLineEdit;
class QPushButton;

namespace vitrine::ui {

class Label;

class PageQuestion : public Band
{
public:
    explicit PageQuestion(QWidget *parent);

    void ask(WebQuestion kind, const QString &text, const QString &proposal, WebHost::Answer answer);
    void cancel() { finish(std::nullopt); }

private:
    void finish(const std::optional<QString> &given);

    Label *m_text;
    QLineEdit *m_field;
    QPushButton *m_cancel;
    WebHost::Answer m_answer;
};

} // namespace vitrine::ui
