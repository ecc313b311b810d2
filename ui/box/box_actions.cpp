#include "ui/box/box_actions.h"

#include "ui/session/session.h"
#include "ui/text/box_wording.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/form_dialog.h"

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

QWidget *diskBanner(Session &session, const std::string &boxId, QWidget *parent)
{
    auto *banner = new Banner(Banner::Kind::Failure, "diskBanner", parent);
    const auto refresh = [&session, boxId, banner] {
        const BoxSummary *box = session.inventory().find(boxId);
        const bool hasProblem = box && isAlive(box->status) && !box->diskProblem.empty();
        banner->setMessage(hasProblem ? plainLine(box->diskProblem, 600) : QString());
    };
    QObject::connect(&session.inventory(), &Inventory::boxesChanged, banner, refresh);
    refresh();
    return banner;
}

} // namespace vitrine::ui
