#include "ui/desktop/desktop.h"

#include "ui/desktop/links.h"
#include "ui/desktop/notifier.h"
#include "ui/desktop/preferences.h"
#include "ui/desktop/quitting.h"
#include "ui/desktop/tell_language.h"
#include "ui/desktop/tray.h"
#include "ui/session/session.h"
#include "ui/text/language.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QTimer>

#include <algorithm>

namespace vitrine::ui {
namespace {

const QString severalKey = "several boxes"; // no box has this id

bool staysInTray()
{
    return preferences::stayInTray.isOn() && QSystemTrayIcon::isSystemTrayAvailable();
}

} // namespace

Desktop::Desktop(Session &session)
    : m_session(session)
    , m_isFirstRun(!preferences::welcomed.isOn())
{
    QApplication::setQuitOnLastWindowClosed(false);
    m_place.kind = m_isFirstRun ? Place::Welcome : Place::Overview;
    makeWindow();
    keepEngineToldOfLanguage(session);
    connect(&session.inventory(), &Inventory::boxesChanged, this, &Desktop::followBoxes);
    connect(&session, &Session::engineChanged, this, [this] {
        alert({});
        m_alerts = {};
    });
    // Queued, as the control that asks is in the window that goes.
    connect(&LanguageChoice::instance(), &LanguageChoice::changed, this, &Desktop::onLanguageChanged,
            Qt::QueuedConnection);
    // Finding the tray takes calls over the session bus, which the first picture should not wait for.
    QTimer::singleShot(100ms, this, &Desktop::joinDesktop);
}

Desktop::~Desktop()
{
    dropWindow();
}

void Desktop::makeWindow()
{
    // A step that was opened over the page has been closed, and the box may have gone.
    m_place.stepId.clear();
    m_window = std::make_unique<MainWindow>(m_session, m_place);
    m_window->installEventFilter(this);
    m_window->show();
}

void Desktop::dropWindow()
{
    if (!m_window)
        return;
    m_place = m_window->place();
    if (m_place.kind != Place::Welcome)
        preferences::welcomed.set(true);
    m_window->removeEventFilter(this);
    m_window->rememberGeometry();
    m_window.reset();
}

bool Desktop::eventFilter(QObject *, QEvent *event)
{
    if (event->type() == QEvent::Close && !staysInTray() && isStillSending(m_session)) {
        event->ignore();
        quitOrAsk(m_session, m_window.get());
        return true;
    }
    if (event->type() == QEvent::Close)
        QMetaObject::invokeMethod(this, &Desktop::onClosed, Qt::QueuedConnection);
    else if (event->type() == QEvent::WindowActivate || event->type() == QEvent::WindowTitleChange)
        QMetaObject::invokeMethod(this, &Desktop::followBoxes, Qt::QueuedConnection); // a card may now be in sight
    return false;
}

// A hidden window would go on receiving screens, and would count as the person's presence at a takeover.
void Desktop::onClosed()
{
    if (m_window && m_window->isVisible())
        return;
    dropWindow();
    if (!staysInTray())
        QCoreApplication::exit();
}

void Desktop::onLanguageChanged()
{
    if (m_window) {
        dropWindow();
        makeWindow();
        m_window->activateWindow();
        if (QWidget *list = m_window->findChild<QWidget *>("language"))
            list->setFocus();
    }
    if (m_tray)
        makeTray();
}

void Desktop::raise(const QString &token)
{
    // Where Qt's Wayland plug-in looks for it, and removes it.
    if (!token.isEmpty() && QGuiApplication::platformName().startsWith("wayland"))
        qputenv("XDG_ACTIVATION_TOKEN", token.toUtf8());
    if (!m_window)
        makeWindow();
    m_window->setWindowState(m_window->windowState() & ~Qt::WindowMinimized);
    m_window->show();
    m_window->raise();
    m_window->activateWindow();
}

void Desktop::openLink(const QString &link, const QString &token)
{
    const std::optional<Place> place = link.isEmpty() ? std::nullopt : placeOfLink(link);
    open(place, token);
    if (!place && !link.isEmpty()) {
        emit m_session.refused(invalidArgument(
            Tr::tr("Vitrine does not know the link %1.").arg(plainLine(link.toStdString(), 120)).toStdString()));
    }
}

void Desktop::open(const std::optional<Place> &place, const QString &token)
{
    raise(token);
    if (!place)
        return;
    m_isFirstRun = false;
    m_wanted = place;
    goToWanted();
}

void Desktop::goToWanted()
{
    if (!m_wanted || !m_window || (!m_wanted->boxId.empty() && !m_session.inventory().isLoaded()))
        return;
    const Place place = *m_wanted;
    m_wanted.reset();
    const auto refuse = [this](const QString &why) { emit m_session.refused(invalidArgument(why.toStdString())); };
    // Leaving the page would close the dialog, with whatever has been typed into it.
    if (QApplication::activeModalWidget() && place != m_window->place())
        return refuse(Tr::tr("Vitrine stayed on this page, because a dialog was open."));
    if (!place.boxId.empty() && !m_session.inventory().find(place.boxId))
        return refuse(Tr::tr("This engine has no box %1.").arg(plainLine(place.boxId, 60)));
    m_window->go(place);
}

void Desktop::joinDesktop()
{
    m_notifier = new Notifier(QDBusConnection::sessionBus(), this);
    connect(m_notifier, &Notifier::activated, this, [this](const QString &key, const QString &token) {
        const std::vector<Waiting> waiting = waitingIn(m_session.inventory().boxes());
        const auto card =
            std::ranges::find(waiting, key.toStdString(), [](const Waiting &each) { return each.place.boxId; });
        open(card == waiting.end() ? Place() : card->place, token);
    });
    makeTray();
    followBoxes();
}

void Desktop::makeTray()
{
    const auto quit = [this] {
        if (isStillSending(m_session))
            raise({}); // for the question
        quitOrAsk(m_session, m_window.get());
    };
    m_tray = std::make_unique<Tray>([this](const std::optional<Place> &place) { open(place); }, quit);
    m_tray->showWaiting(waitingIn(m_session.inventory().boxes()));
}

void Desktop::followBoxes()
{
    const Inventory &inventory = m_session.inventory();
    // The first box is what the welcome page was leading up to.
    if (m_isFirstRun && m_window && !inventory.boxes().empty() && !QApplication::activeModalWidget()) {
        m_isFirstRun = false;
        preferences::welcomed.set(true);
        if (m_window->place().kind == Place::Welcome)
            m_window->go({});
    }
    goToWanted();
    const std::vector<Waiting> waiting = waitingIn(inventory.boxes());
    if (m_tray)
        m_tray->showWaiting(waiting);
    if (inventory.isLoaded())
        alert(waiting);
}

void Desktop::alert(const std::vector<Waiting> &waiting)
{
    if (!m_notifier)
        return;
    const bool isWatched = m_window && m_window->isActiveWindow();
    const Alerts::Plan plan = m_alerts.update(waiting, isWatched ? std::optional(m_window->place()) : std::nullopt);
    for (const std::string &box : plan.withdraw)
        m_notifier->withdraw(QString::fromStdString(box));
    if (waiting.empty())
        m_notifier->withdraw(severalKey);
    if (!preferences::notifications.isOn())
        return;
    // The app's own words come first, so that a box's name cannot pose as a message of the system.
    for (const Waiting &each : plan.announce) {
        const QString summary = each.isReview() ? Tr::tr("Ready for review: %1") : Tr::tr("Asks you to take over: %1");
        m_notifier->show(QString::fromStdString(each.place.boxId),
                         {summary.arg(each.boxTitle), each.request, Tr::tr("Open")});
    }
    if (plan.announceTogether > 0)
        m_notifier->show(severalKey,
                         {Tr::tr("%n box(es) ready for you", nullptr, plan.announceTogether), {}, Tr::tr("Open")});
    if (m_window && (!plan.announce.empty() || plan.announceTogether > 0))
        QApplication::alert(m_window.get());
}

} // namespace vitrine::ui
