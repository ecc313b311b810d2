#include "ui/review/feedback_pane.h"

#include "ui/markup/attachment_list.h"
#include "ui/markup/delivery.h"
#include "ui/markup/draft.h"
#include "ui/text/tr.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/surfaces.h"

#include <QPlainTextEdit>

namespace vitrine::ui {

QWidget *feedbackPane(Session &session, const std::string &boxId, const std::function<std::string()> &reviewId,
                      const std::function<void(const std::string &)> &edit, QWidget *parent)
{
    Draft *draft = &Draft::of(session, boxId);
    auto *all = new QWidget(parent);
    QWidget *attachments = attachmentList(session, boxId, 3, edit, all);
    QPlainTextEdit *words = textField(Tr::tr("Your feedback"), "feedback", all);
    words->setMinimumHeight(56);
    words->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    Label *status = (new Label({}, Type::Small, Tone::Muted, all))->wrapped(3)->named("draftStatus");
    QWidget *statusLine = pane(row({status}, 0, {14, 0, 14, 10}), all);
    QPushButton *requestChanges = button(Tr::tr("Request changes"), "requestChanges", all);
    QPushButton *approve = button(Tr::tr("Approve"), "approve", all, ButtonKind::Primary);
    Card *card = titledCard(Tr::tr("Your feedback"), pane(column({attachments, {words, 1}, statusLine}, 0), all), all);
    all->setLayout(column({{card, 1}, row({{requestChanges, 1}, {approve, 1}})}, 12));

    const auto refresh = [=] {
        if (words->toPlainText() != draft->message())
            words->setPlainText(draft->message());
        words->setPlaceholderText(Tr::tr("Write to the AI…"));
        words->setReadOnly(draft->isSending());
        requestChanges->setDisabled(draft->isSending());
        approve->setDisabled(draft->isSending());
        status->setText(draft->isSending() ? Tr::tr("Sending…") : draft->problem());
        status->setTone(draft->isSending() ? Tone::Muted : Tone::Bad);
        statusLine->setHidden(status->text().isEmpty());
    };
    refresh();
    QObject::connect(draft, &Draft::changed, all, refresh);
    QObject::connect(words, &QPlainTextEdit::textChanged, all, [=] { draft->setMessage(words->toPlainText()); });
    QObject::connect(approve, &QPushButton::clicked, all,
                     [=, &session] { sendAsAnswer(session, boxId, reviewId(), Verdict::Approved); });
    QObject::connect(requestChanges, &QPushButton::clicked, all, [=, &session] {
        if (!draft->isEmpty())
            return sendAsAnswer(session, boxId, reviewId(), Verdict::ChangesRequested);
        draft->setMessage({});
        words->setPlaceholderText(Tr::tr("First say, mark or record what should change…"));
        words->setFocus();
    });
    return all;
}

} // namespace vitrine::ui
