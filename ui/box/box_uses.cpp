#include "ui/box/box_uses.h"

#include "core/text.h"
#include "protocol/network_types.h"
#include "protocol/snapshot_types.h"
#include "ui/session/session.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/web/system_browser.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/form_dialog.h"

#include <QIntValidator>
#include <QMenu>
#include <QPointer>
#include <QUrl>

namespace vitrine::ui {
namespace {

// The dialog's action waits for a number from 1 to `highest`.
QLineEdit *addNumberField(FormDialog *dialog, const QString &caption, const char *name, int highest,
                          const QString &value)
{
    QLineEdit *field = lineField(caption, {}, name, dialog);
    auto *validator = new QIntValidator(1, highest, field);
    validator->setLocale(QLocale::c());
    field->setValidator(validator);
    field->setText(value);
    field->selectAll();
    const auto check = [dialog, field] {
        dialog->actionButton()->setEnabled(field->hasAcceptableInput() && field->text().toInt() > 0);
    };
    QObject::connect(field, &QLineEdit::textChanged, dialog, check);
    check();
    dialog->addField(caption, field);
    return field;
}

void openService(Session &session, const Service &service)
{
    openInBrowser(session, QUrl(QString::fromStdString(service.url)));
}

void askForPort(Session &session, const std::string &boxId, QWidget *parent)
{
    auto *dialog =
        new FormDialog(Tr::tr("Open a port of this box"),
                       Tr::tr("Name the port that its web server listens on. The page opens in your browser, where "
                              "it can reach whatever this computer can."),
                       Tr::tr("Open in browser"), parent);
    dialog->setObjectName("portDialog");
    QLineEdit *field = addNumberField(dialog, Tr::tr("Port"), "port", 65535, {});
    QObject::connect(dialog, &QDialog::accepted, &session, [&session, boxId, field] {
        const int port = field->text().toInt();
        const std::string name = concat("port-", port);
        session.client().call(operations::wire, {boxId, name, port}, &session,
                              [&session, name](const Result<WireResult> &wired) {
                                  if (!wired)
                                      emit session.refused(wired.error());
                                  for (const Service &service : wired.valueOr({}).services) {
                                      if (service.name == name)
                                          openService(session, service);
                                  }
                              });
    });
    dialog->open();
}

void offerServices(Session &session, const std::string &boxId, QPushButton *use)
{
    const BoxSummary *box = session.inventory().find(boxId);
    std::vector<Service> services = box ? box->services : std::vector<Service>();
    std::erase_if(services, [](const Service &service) { return service.url.empty(); });
    if (services.empty())
        return askForPort(session, boxId, use);
    if (services.size() == 1)
        return openService(session, services[0]);
    auto *menu = new QMenu(use);
    menu->setObjectName("services");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Service &service : services) {
        const QString name = plainLine(service.name, 60).replace('&', "&&");
        menu->addAction(Tr::tr("%1 (port %2)").arg(name, QString::number(service.port)), use,
                        [&session, service] { openService(session, service); });
    }
    menu->addSeparator();
    menu->addAction(Tr::tr("Another port…"), use, [&session, boxId, use] { askForPort(session, boxId, use); });
    menu->popup(use->mapToGlobal(QPoint(0, use->height() + 4)));
}

void askToFork(Session &session, const std::string &boxId, const Navigate &navigate, QPushButton *fork)
{
    auto *dialog =
        new FormDialog(Tr::tr("Fork this box"),
                       Tr::tr("A copy has this box's files as they are now, and is independent of it. Running "
                              "programs and secrets are not copied."),
                       Tr::tr("Fork"), fork);
    dialog->setObjectName("forkDialog");
    QLineEdit *count =
        addNumberField(dialog, Tr::tr("Copies, from 1 to %1").arg(maxForkCount), "forkCount", maxForkCount, "1");
    QLineEdit *goal = lineField(Tr::tr("Goal"), Tr::tr("The same as this box's"), "forkGoal", dialog);
    dialog->addField(Tr::tr("Goal (optional)"), goal);
    QObject::connect(dialog, &QDialog::accepted, fork, [=, &session] {
        fork->setText(Tr::tr("Forking…"));
        fork->setEnabled(false);
        const ForkRequest request{boxId, count->text().toInt(), goal->text().trimmed().toStdString()};
        session.client().call(
            operations::fork, request, &session,
            [&session, navigate, alive = QPointer(fork)](const Result<ForkResult> &made) {
                if (!made)
                    emit session.refused(made.error());
                if (!alive) // the person has gone on to something else
                    return;
                alive->setText(Tr::tr("Fork"));
                alive->setEnabled(true);
                if (!made || made->boxes.empty())
                    return;
                session.inventory().introduce(made->boxes[0]);
                navigate(made->boxes.size() == 1 ? Place{Place::Box, made->boxes[0].id} : Place{Place::Overview});
            });
    });
    dialog->open();
}

QPushButton *whileRunning(Session &session, const std::string &boxId, QPushButton *control)
{
    const auto refresh = [&session, boxId, control] {
        const BoxSummary *box = session.inventory().find(boxId);
        control->setVisible(box && (box->status == BoxState::Ready || box->status == BoxState::Frozen));
    };
    QObject::connect(&session.inventory(), &Inventory::boxesChanged, control, refresh);
    refresh();
    return control;
}

} // namespace

QPushButton *useButton(Session &session, const std::string &boxId, QWidget *parent)
{
    QPushButton *use = button(Tr::tr("Use it"), "useIt", parent);
    use->setToolTip(Tr::tr("Open what the box serves in your browser"));
    QObject::connect(use, &QPushButton::clicked, use, [&session, boxId, use] { offerServices(session, boxId, use); });
    return whileRunning(session, boxId, use);
}

QPushButton *forkButton(Session &session, const std::string &boxId, const Navigate &navigate, QWidget *parent)
{
    QPushButton *fork = button(Tr::tr("Fork"), "fork", parent);
    QObject::connect(fork, &QPushButton::clicked, fork,
                     [&session, boxId, navigate, fork] { askToFork(session, boxId, navigate, fork); });
    return whileRunning(session, boxId, fork);
}

} // namespace vitrine::ui
