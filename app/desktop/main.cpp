// vitrine-desktop: the window, and the engine behind it unless another is already running.
#include "core/log.h"
#include "core/process.h"
#include "core/version.h"
#include "local_engine.h"
#include "quit_signals.h"
#include "ui/session/session.h"
#include "ui/text/tr.h"
#include "ui/theme/theme.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QCommandLineParser>

#include <csignal>

using namespace vitrine;

namespace {

// Handles --help, --version and mistakes itself, before a display is needed.
QString parseListenAddress(int argc, char **argv)
{
    const QCoreApplication plain(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription(ui::Tr::tr("Watch, take over and review the boxes of AI agents."));
    parser.addHelpOption();
    parser.addVersionOption();
    const QCommandLineOption listen("listen", ui::Tr::tr("Where the engine listens, if this app hosts it."),
                                    "HOST:PORT", QString::fromStdString(std::string(EngineHost::defaultListen)));
    parser.addOption(listen);
    parser.process(plain);
    return parser.value(listen);
}

bool hasDisplay()
{
    return !(environmentValue("DISPLAY") + environmentValue("WAYLAND_DISPLAY") + environmentValue("QT_QPA_PLATFORM"))
                .empty();
}

int showWindow(LocalEngine &local)
{
    ui::Session session([&local](Done<Endpoint> done) {
        if (const std::optional<Endpoint> named = endpointFromEnvironment())
            return done(*named);
        local.locate(std::move(done));
    });
    ui::MainWindow window(session);
    window.show();
    return QApplication::exec();
}

} // namespace

int main(int argc, char **argv)
{
    QCoreApplication::setOrganizationName("vitrine");
    QCoreApplication::setApplicationName("vitrine-desktop");
    QCoreApplication::setApplicationVersion(QString::fromStdString(std::string(version())));
    const std::string listen = parseListenAddress(argc, argv).toStdString();
    if (!hasDisplay()) {
        logLine(
            ui::Tr::tr("There is no display to open a window on. Use “vitrine serve” to run the engine without one.")
                .toStdString());
        return 1;
    }

    std::signal(SIGPIPE, SIG_IGN);
    raiseDescriptorLimit();
    const QApplication application(argc, argv);
    quitOnSignals();
    ui::installTranslations();
    ui::installTheme();

    LocalEngine local(listen);
    const int status = showWindow(local);
    const Result<void> handedOver = local.handOver();
    logFailure(handedOver);
    return handedOver ? status : 1;
}
