#include "desk.h"

#include <QEventLoop>
#include <QFile>
#include <QListView>
#include <QTabBar>
#include <QtTest/qtestsystem.h>

#include <csignal>

namespace vitrine::test {
namespace {

template<class T>
T required(Result<T> result)
{
    if (!result)
        qFatal("%s", result.error().message.c_str());
    return result.take();
}

} // namespace

bool eventually(const std::function<bool()> &condition)
{
    // QTest::qWaitFor() sleeps between its turns, which would hold up every reply from the engine.
    const QDeadlineTimer deadline(patienceMs);
    while (!condition()) {
        if (deadline.hasExpired())
            return false;
        QEventLoop loop;
        QTimer::singleShot(10ms, &loop, &QEventLoop::quit);
        loop.exec();
    }
    return true;
}

Desk::Desk()
    : m_folder(m_scratch.filePath("home").toStdString(), required(DataFolder::fromEnvironment()).images())
{
    startEngine();
    restartApp();
}

void Desk::restartApp()
{
    m_window.reset();
    m_session.reset();
    m_session = std::make_unique<ui::Session>(
        [this](const Done<Endpoint> &done) { done(findLocalEngine(m_folder, Role::Person)); });
    m_window = std::make_unique<ui::MainWindow>(*m_session);
    m_window->resize(1440, 880);
    m_window->show();
    m_window->activateWindow();
    if (!QTest::qWaitForWindowActive(m_window.get(), patienceMs)
        || !eventually([this] { return m_session->inventory().isLoaded(); }))
        qFatal("The window did not come up.");
}

Desk::~Desk()
{
    m_window.reset();
    m_session.reset();
    startEngine();
    m_agent.setEndpoint(required(findLocalEngine(m_folder, Role::Person))); // a box may be taken over
    for (const BoxSummary &box : required(call(operations::list, {})).boxes)
        required(call(operations::stop, {box.id}));
    killEngine(SIGTERM);
}

void Desk::writeSettings(const QByteArray &json) const
{
    QFile settings(QString::fromStdString(m_folder.settingsFile()));
    QVERIFY(settings.open(QIODevice::WriteOnly) && settings.write(json) == json.size());
}

void Desk::startEngine()
{
    if (!findLocalEngine(m_folder, Role::Agent))
        required(startHeadlessEngine(m_folder, "127.0.0.1:0"));
    m_agent.setEndpoint(required(findLocalEngine(m_folder, Role::Agent)));
}

void Desk::killEngine(int signal)
{
    QFile endpoint(QString::fromStdString(m_folder.endpointFile()));
    QVERIFY(endpoint.open(QIODevice::ReadOnly));
    const auto pid = pid_t(required(Json::parse(endpoint.readAll().toStdString()))["pid"].toInteger());
    QVERIFY(pid > 0 && ::kill(pid, signal) == 0);
    EVENTUALLY(!findLocalEngine(m_folder, Role::Agent));
}

std::string Desk::startBox(const std::string &name, const std::string &image, const std::string &goal)
{
    std::string id = required(call(operations::start, {.goal = goal, .name = name, .image = image})).id;
    if (!eventually([&] { return m_session->inventory().find(id) != nullptr; }))
        qFatal("The window never heard of the box.");
    return id;
}

ExecResult Desk::run(const std::string &boxId, const std::string &cmd, const std::string &note)
{
    return required(call(operations::exec, {.id = boxId, .note = note, .cmd = cmd, .timeoutSec = 50}));
}

void Desk::openTerminal(const std::string &boxId, const std::string &colour, const std::string &cmd)
{
    // xterm asks for the full screen only if a window manager is there already, which the screen's first client can
    // precede.
    const std::string onceManaged =
        "until xprop -root _NET_SUPPORTED | grep -q FULLSCREEN; do sleep .02; done; exec \"$@\"";
    const std::vector<std::string> xterm{"sh",   "-c", onceManaged, "sh", "xterm", "-fullscreen", "-bg",
                                         colour, "-T", colour,      "-e", "bash",  "-c",          cmd};
    required(call(operations::exec, {.id = boxId, .note = "Opening a terminal", .argv = xterm, .background = true}));
    QCOMPARE(
        run(boxId, "xdotool search --sync --onlyvisible --name '" + colour + "' windowfocus --sync", "Waiting for it")
            .exitCode.value_or(-1),
        0);
}

QWidget *Desk::find(const QString &name) const
{
    for (QWidget *candidate : m_window->findChildren<QWidget *>(name)) {
        if (candidate->isVisible())
            return candidate;
    }
    return nullptr;
}

QString Desk::text(const QString &name) const
{
    const QWidget *widget = find(name);
    for (const char *property : {"text", "plainText", "accessibleName"}) {
        if (widget && widget->property(property).isValid())
            return widget->property(property).toString();
    }
    return {};
}

QWidget &Desk::await(const QString &name) const
{
    if (!eventually([&] { return find(name) && find(name)->isEnabled(); }))
        qFatal("There is no usable widget named %s.", qPrintable(name));
    return *find(name);
}

void Desk::click(const QString &name) const
{
    QTest::mouseClick(&await(name), Qt::LeftButton);
}

void Desk::type(const QString &name, const QString &text) const
{
    QTest::keyClicks(&await(name), text);
}

void Desk::openTab(const QString &title) const
{
    auto *tabs = qobject_cast<QTabBar *>(&await("tabs"));
    for (int index = 0; index < tabs->count(); ++index) {
        if (tabs->tabText(index).startsWith(title))
            return QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(index).center());
    }
    qFatal("There is no tab named %s.", qPrintable(title));
}

QStringList Desk::rows(const QString &list) const
{
    QStringList titles;
    const auto *view = qobject_cast<QListView *>(find(list));
    for (int row = 0; view && row < view->model()->rowCount(); ++row)
        titles << view->model()->index(row, 0).data().toString();
    return titles;
}

void Desk::clickRow(const QString &list, const QString &title) const
{
    EVENTUALLY(rows(list).contains(title));
    auto *view = qobject_cast<QListView *>(find(list));
    const QModelIndex index = view->model()->index(int(rows(list).indexOf(title)), 0);
    view->scrollTo(index);
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, view->visualRect(index).center());
}

double Desk::share(const QString &name, const QColor &colour) const
{
    QWidget *widget = find(name);
    if (!widget)
        return 0;
    const QImage painted =
        widget->window()->grab({widget->mapTo(widget->window(), QPoint()), widget->size()}).toImage();
    constexpr int stride = 4;
    int matches = 0;
    int samples = 0;
    for (int y = 0; y < painted.height(); y += stride) {
        for (int x = 0; x < painted.width(); x += stride, ++samples)
            matches += painted.pixel(x, y) == colour.rgb() ? 1 : 0;
    }
    return double(matches) / qMax(1, samples);
}

} // namespace vitrine::test
