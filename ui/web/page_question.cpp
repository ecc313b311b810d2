#include "ui/web/page_question.h"

#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"

namespace vitrine::ui {

PageQuestion::PageQuestion(QWidget *parent)
    : Band(Tone::Selection, parent)
    , m_text((new Label({}, Type::Body, Tone::Text, this))->wrapped(3)->named("pageSays"))
    , m_field(lineField(Tr::tr("Your answer to the page"), {}, "pageAnswer", this))
    , m_cancel(button(Tr::tr("Cancel"), "pageCancel", this))
{
    QPushButton *ok = button(Tr::tr("OK"), "pageOk", this);
    setLayout(row({{column({spring(), m_text, m_field, spring()}, 4), 1}, m_cancel, ok}, 8, {14, 6, 14, 6}));
    connect(ok, &QPushButton::clicked, this, [this] { finish(m_field->text()); });
    connect(m_field, &QLineEdit::returnPressed, ok, &QPushButton::click);
    connect(m_cancel, &QPushButton::clicked, this, &PageQuestion::cancel);
    hide();
}

void PageQuestion::ask(WebQuestion kind, const QString &text, const QString &proposal, WebHost::Answer answer)
{
    cancel();
    m_answer = std::move(answer);
    m_text->setText(Tr::tr("The page says: %1").arg(plainLine(text.toStdString(), 1000)));
    m_field->setText(plainLine(proposal.toStdString(), 1000));
    m_field->setVisible(kind == WebQuestion::Prompt);
    m_cancel->setVisible(kind != WebQuestion::Alert);
    show(); // without taking the focus: what the person is typing elsewhere is not for the page
}

void PageQuestion::finish(const std::optional<QString> &given)
{
    hide();
    if (const WebHost::Answer answer = std::exchange(m_answer, {}))
        answer(given);
}

} // namespace vitrine::ui
