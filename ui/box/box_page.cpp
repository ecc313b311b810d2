#include "ui/box/box_page.h"

#include "ui/box/box_actions.h"
#include "ui/box/box_uses.h"
#include "ui/box/note_card.h"
#include "ui/changes/changes_tab.h"
#include "ui/files/files_tab.h"
#include "ui/network/network_tab.h"
#include "ui/processes/processes_tab.h"
#include "ui/session/session.h"
#include "ui/steps/step_views.h"
#include "ui/terminal/terminal_tab.h"
#include "ui/text/box_wording.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/surfaces.h"

#include <QLocale>

namespace vitrine::ui {
namespace {

QString limitName(const std::string &limit)
{
    if (limit == "cpus")
        return Tr::tr("processor use");
    if (limit == "memoryMb")
        return Tr::tr("memory");
    return limit == "pids" ? Tr::tr("number of processes") : plainLine(limit);
}

} // namespace

BoxPage::BoxPage(Session &session, const std::string &boxId, const Navigate &navigate, QWidget *parent)
    : BoxFrame(session, boxId, parent)
{
    setObjectName("boxPage");
    QPushButton *stop = button(Tr::tr("Stop"), "stop", this);
    connect(stop, &QPushButton::clicked, this, [this, &session, boxId] { askToStop(session, boxId, this); });
    addButton(useButton(session, boxId, this));
    addButton(forkButton(session, boxId, navigate, this));
    addButton(stop);
    addButton(controlButton(session, boxId, true, this));

    auto *review = new Banner(Banner::Kind::News, "reviewBanner", this);
    review->setAction(Tr::tr("Review"), [navigate, boxId] { navigate({Place::Review, boxId}); });
    addBanner(review);
    auto *request = new Banner(Banner::Kind::Warning, "takeoverBanner", this);
    addBanner(request);
    addBanner(diskBanner(session, boxId, this));
    warnOfLimits();
    addTabs();

    follow([this, stop, review, request](const BoxSummary &box) {
        const QString goal = plainLine(box.goal, 2000);
        setSubtitle(goal.isEmpty() || goal == boxTitle(box) ? dotted({plainLine(box.image), plainLine(box.id)}) : goal);
        stop->setVisible(box.status != BoxState::Stopped);
        stop->setEnabled(box.status != BoxState::Stopping);
        request->setMessage(
            box.takeoverRequest
                ? Tr::tr("The AI asks you to take over: %1").arg(plainLine(box.takeoverRequest->note, 1000))
                : QString());
        const bool ready = isAlive(box.status) && box.review;
        review->setMessage(ready ? Tr::tr("Ready for you: %1").arg(plainLine(box.review->what)) : QString());
    });
}

void BoxPage::addTabs()
{
    addTab(Tr::tr("Screen"), [this](QWidget *parent) { return screenTab(parent); });
    addTab(Tr::tr("Screenshots & recordings"), [this](QWidget *parent) { return gallery(steps(), parent); });
    addTab(Tr::tr("Terminal"), [this](QWidget *parent) { return terminalTab(session(), boxId(), parent); });
    addTab(Tr::tr("Files"), [this](QWidget *parent) { return filesTab(session(), boxId(), parent); });
    addTab(Tr::tr("Changes"), [this](QWidget *parent) { return changesTab(session(), boxId(), parent); });
    addTab(Tr::tr("Processes"), [this](QWidget *parent) { return processesTab(session(), boxId(), parent); });
    addTab(Tr::tr("Network"), [this](QWidget *parent) { return networkTab(session(), boxId(), parent); });
}

QWidget *BoxPage::screenTab(QWidget *parent)
{
    auto *tab = new QWidget(parent);
    QWidget *screen = screenWithNote(session(), boxId(), pictureStrip(steps(), tab), tab);
    Card *timeline = titledCard(Tr::tr("Steps"), stepList(steps(), tab), tab);
    tab->setLayout(withSide(screen, timeline));
    return tab;
}

void BoxPage::warnOfLimits()
{
    auto *warning = new Banner(Banner::Kind::Warning, "limitsBanner", this);
    addBanner(warning);
    session().client().call(operations::status, {boxId()}, warning, [warning](const Result<BoxStatus> &status) {
        if (!status || !isAlive(status->status) || status->limits.notEnforced.empty())
            return;
        QStringList names;
        for (const std::string &limit : status->limits.notEnforced)
            names << limitName(limit);
        warning->setMessage(Tr::tr("Nothing limits this box's %1. Run “vitrine doctor” to see how to fix it.")
                                .arg(QLocale().createSeparatedList(names)));
    });
}

} // namespace vitrine::ui
