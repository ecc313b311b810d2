#include "ui/box/box_actions.h"

#include "ui/session/session.h"
#include "ui/text/box_wording.h"
#include "ui/text/tr.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/surfaces.h"

namespace vitrine::ui {
namespace {

void askToHandBack(Session &session, const std::string &boxId, QWidget *parent)
{
    auto *dialog =
        new FormDialog(Tr::tr("Hand back to the AI"), Tr::tr("It carries on from the screen as you leave it."),
                       Tr::tr("Hand back"), parent->window());
    dialog->setObjectName("handBackDialog");
    QLineEdit *message =
        lineField(Tr::tr("Message"), Tr::tr("What you did, or what to do next"), "handBackMessage", dialog);
    dialog->addField(Tr::tr("Message (optional)"), message);
    QObject::connect(dialog, &QDialog::accepted, &session, [&session, boxId, message] {
        session.perform(operations::handBack, {boxId, message->text().trimmed().toStdString()});
    });
    dialog->open();
}

} // namespace

void askToStop(Session &session, const std::string &boxId, QWidget *parent)
{
    const BoxSummary *box = session.inventory().find(boxId);
    if (!box)
        return;
    auto *dialog =
        new FormDialog(Tr::tr("Stop this box?"),
                       Tr::tr("The programs in “%1” end, and its files are deleted. Its steps and screenshots stay.")
                           .arg(boxTitle(*box)),
                       Tr::tr("Stop the box"), parent->window());
    dialog->setObjectName("stopDialog");
    QObject::connect(dialog, &QDialog::accepted, &session,
                     [&session, boxId] { session.perform(operations::stop, {boxId}); });
    dialog->open();
}

QPushButton *controlButton(Session &session, const std::string &boxId, bool isPrimary, QWidget *parent)
{
    QPushButton *control = button({}, "control", parent);
    const auto hasControl = [&session, boxId] {
        const BoxSummary *box = session.inventory().find(boxId);
        return box && personHasControl(*box);
    };
    const auto refresh = [&session, boxId, isPrimary, control, hasControl] {
        const BoxSummary *box = session.inventory().find(boxId);
        const QKeySequence shortcut(Qt::CTRL | Qt::Key_T);
        control->setVisible(box && isAlive(box->status));
        control->setEnabled(box && (box->status == BoxState::Ready || box->status == BoxState::Frozen));
        control->setText(hasControl() ? Tr::tr("Hand back") : Tr::tr("Take over"));
        control->setShortcut(shortcut); // setText() clears it
        control->setToolTip(shortcut.toString(QKeySequence::NativeText));
        setButtonKind(control, hasControl() ? ButtonKind::Attention
                               : isPrimary  ? ButtonKind::Primary
                                            : ButtonKind::Plain);
    };
    QObject::connect(&session.inventory(), &Inventory::boxesChanged, control, refresh);
    QObject::connect(control, &QPushButton::clicked, control, [&session, boxId, control, hasControl] {
        if (hasControl())
            askToHandBack(session, boxId, control);
        else
            session.perform(operations::takeControl, {.id = boxId});
    });
    refresh();
    return control;
}

QWidget *noteCard(Session &session, const std::string &boxId, QWidget *parent)
{
    auto *card = new Card(parent);
    QLineEdit *field = lineField(Tr::tr("Note for the AI"), Tr::tr("Leave a note for the AI…"), "note", card);
    QPushButton *send = button(Tr::tr("Send"), "sendNote", card);
    field->setFrame(false);
    card->setLayout(row({{field, 1}, send}, 8, {4, 12, 14, 12}));

    const std::string draft = "note " + boxId;
    QObject::connect(field, &QLineEdit::textChanged, card, [&session, draft, send](const QString &text) {
        session.draft(draft) = text;
        send->setEnabled(!text.trimmed().isEmpty());
    });
    QObject::connect(field, &QLineEdit::returnPressed, send, &QPushButton::click);
    QObject::connect(send, &QPushButton::clicked, card, [&session, boxId, field] {
        const QString text = field->text();
        field->clear();
        session.perform(operations::note, {boxId, text.trimmed().toStdString()}, field, [field, text](bool sent) {
            if (!sent)
                field->setText(text + field->text());
        });
    });
    send->setEnabled(false);
    field->setText(QString(session.draft(draft)));
    return card;
}

} // namespace vitrine::ui
