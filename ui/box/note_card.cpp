#include "ui/box/note_card.h"

#include "ui/markup/attachment_list.h"
#include "ui/markup/delivery.h"
#include "ui/markup/draft.h"
#include "ui/markup/workbench.h"
#include "ui/session/session.h"
#include "ui/text/tr.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/surfaces.h"

namespace vitrine::ui {

QWidget *screenWithNote(Session &session, const std::string &boxId, QWidget *strip, QWidget *parent)
{
    Draft *draft = &Draft::of(session, boxId);
    auto *all = new QWidget(parent);
    QWidget *below = pane(column({strip}), all);
    auto *workbench = new Workbench(*draft, screenSubject(session, boxId, all), below, all);
    workbench->showTools(false);

    auto *card = new Card(all);
    QLineEdit *field = lineField(Tr::tr("Note for the AI"), Tr::tr("Leave a note for the AI…"), "note", card);
    field->setFrame(false);
    field->setMaxLength(int(maxTextBytes)); // the draft may have been begun as a review's feedback
    QPushButton *markUp = button(Tr::tr("Mark up screen"), "markUp", card);
    markUp->setCheckable(true);
    markUp->setShortcut(markUpKeys);
    markUp->setToolTip(markUp->shortcut().toString(QKeySequence::NativeText));
    QPushButton *send = button(Tr::tr("Send"), "sendNote", card);
    Label *problem = (new Label({}, Type::Small, Tone::Bad, card))->wrapped(2)->named("draftStatus");
    QWidget *problemLine = pane(row({problem}, 0, {14, 0, 14, 10}), card);
    const auto edit = [=](const std::string &item) {
        markUp->setChecked(true);
        workbench->reopen(item);
    };
    card->setLayout(column({attachmentList(session, boxId, 1, edit, card),
                            row({{field, 1}, markUp, send}, 8, {4, 12, 14, 12}), problemLine},
                           0));
    all->setLayout(column({{workbench, 1}, card}, 14));

    const auto refresh = [=, &session] {
        const BoxSummary *box = session.inventory().find(boxId);
        const bool isRunning = box && isAlive(box->status);
        // What was written for a box that has stopped can still be read and copied.
        card->setVisible(isRunning || !draft->isEmpty());
        if (field->text() != draft->message())
            field->setText(draft->message());
        field->setReadOnly(draft->isSending());
        if (!isRunning || draft->isSending())
            markUp->setChecked(false);
        markUp->setEnabled(isRunning && !draft->isSending());
        send->setEnabled(markUp->isEnabled() && !draft->isEmpty());
        problem->setText(draft->problem());
        problemLine->setHidden(draft->problem().isEmpty());
    };
    refresh();
    QObject::connect(draft, &Draft::changed, card, refresh);
    QObject::connect(&session.inventory(), &Inventory::boxesChanged, card, refresh);
    QObject::connect(field, &QLineEdit::textEdited, draft, &Draft::setMessage);
    QObject::connect(field, &QLineEdit::returnPressed, send, &QPushButton::click);
    QObject::connect(send, &QPushButton::clicked, card, [&session, boxId] { sendAsNote(session, boxId); });
    QObject::connect(markUp, &QPushButton::toggled, workbench, [=](bool on) {
        below->setHidden(on);
        workbench->showTools(on);
    });
    QObject::connect(markUp, &QPushButton::clicked, workbench, [=](bool on) {
        if (on)
            workbench->useTool(MarkKind::Circle);
    });
    return all;
}

} // namespace vitrine::ui
