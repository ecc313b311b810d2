// vitrine-app-bench SCENARIO [ARGUMENT...]: measures the app's window from within, on the engine at VITRINE_URL.
#include "core/log.h"
#include "scenario.h"
#include "ui/session/session.h"
#include "ui/text/tr.h"
#include "ui/theme/theme.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QEventLoop>
#include <QTimer>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <map>

using namespace vitrine;

void bench::waitUntil(const char *what, const std::function<bool()> &condition)
{
    const QDeadlineTimer patience(3min);
    QEventLoop loop;
    QTimer check;
    QObject::connect(&check, &QTimer::timeout, &loop, [&] {
        if (condition())
            return loop.quit();
        if (patience.hasExpired()) {
            logLine(std::string("Gave up waiting until ") + what + '.');
            std::_Exit(1);
        }
    });
    check.start(16ms);
    loop.exec();
}

int main(int argc, char **argv)
{
    const std::map<QString, Json (*)(const bench::Stage &)> scenarios{
        {"keys", bench::keys},
        {"load", bench::load},
    };

    std::signal(SIGPIPE, SIG_IGN);
    const QApplication application(argc, argv);
    const auto scenario = scenarios.find(QApplication::arguments().value(1));
    const std::optional<Endpoint> endpoint = endpointFromEnvironment();
    if (scenario == scenarios.end() || !endpoint) {
        logLine("vitrine-app-bench is started by tests/bench/run.sh, with a scenario, VITRINE_URL and VITRINE_TOKEN.");
        return 2;
    }
    QCoreApplication::setOrganizationName("vitrine");
    ui::installTranslations();
    ui::installTheme();
    ui::Session session([&endpoint](const Done<Endpoint> &done) { done(*endpoint); });
    ui::MainWindow window(session);
    window.show();
    bench::waitUntil("the boxes are loaded", [&session] { return session.inventory().isLoaded(); });
    std::puts(scenario->second({session, window, QApplication::arguments().mid(2)}).dump().c_str());
    return 0;
}
