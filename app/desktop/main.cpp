// vitrine-desktop: the window, and the engine behind it unless another is already running.
#include "core/log.h"
#include "core/process.h"
#include "core/version.h"
#include "local_engine.h"
#include "quit_signals.h"
#include "single_instance.h"
#include "ui/desktop/desktop.h"
#include "ui/desktop/desktop_entry.h"
#include "ui/session/session.h"
#include "ui/text/tr.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QCommandLineParser>

#include <csignal>

using namespace vitrine;

namespace {

struct Options
{
    std::string listen;
    QString link;
};

// Handles --help, --version and mistakes itself.
Options parseOptions()
{
    QCommandLineParser parser;
    parser.setApplicationDescription(ui::Tr::tr("Watch, take over and review the boxes of AI agents."));
    parser.addHelpOption();
    parser.addVersionOption();
    const QCommandLineOption listen("listen", ui::Tr::tr("Where the engine listens, if this app hosts it."),
                                    "HOST:PORT");
    parser.addOption(listen);
    parser.addPositionalArgument("link", ui::Tr::tr("A page to open, such as vitrine://boxes/ID."), "[link]");
    parser.process(QCoreApplication::arguments());
    if (parser.positionalArguments().size() > 1)
        parser.showHelp(1);
    return {parser.value(listen).toStdString(), parser.positionalArguments().value(0)};
}

bool hasDisplay()
{
    return !(environmentValue("DISPLAY") + environmentValue("WAYLAND_DISPLAY") + environmentValue("QT_QPA_PLATFORM"))
                .empty();
}

int showWindow(LocalEngine &local, const SingleInstance &instance, const QString &link)
{
    ui::Session session([&local](Done<Endpoint> done) {
        if (const std::optional<Endpoint> named = endpointFromEnvironment())
            return done(*named);
        local.locate(std::move(done));
    });
    ui::Desktop desktop(session);
    if (!link.isEmpty())
        desktop.openLink(link);
    instance.serve(&desktop,
                   [&desktop](const QString &later, const QString &token) { desktop.openLink(later, token); });
    return QApplication::exec();
}

} // namespace

int main(int argc, char **argv)
{
    QCoreApplication::setOrganizationName("vitrine");
    QCoreApplication::setApplicationName("vitrine-desktop");
    QCoreApplication::setApplicationVersion(QString::fromStdString(std::string(version())));
    std::signal(SIGPIPE, SIG_IGN);
    Options options;
    SingleInstance instance;
    {
        // None of this needs a display.
        const QCoreApplication plain(argc, argv);
        options = parseOptions();
        const Result<SingleInstance::Outcome> claimed = instance.claim(options.link);
        logFailure(claimed);
        if (!claimed || *claimed == SingleInstance::Outcome::HandedOver)
            return claimed ? 0 : 1;
    }
    if (!hasDisplay()) {
        logLine(
            ui::Tr::tr("There is no display to open a window on. Use “vitrine serve” to run the engine without one.")
                .toStdString());
        return 1;
    }

    QGuiApplication::setDesktopFileName(ui::desktopEntryName);
    raiseDescriptorLimit();
    const QApplication application(argc, argv);
    quitOnSignals();
    ui::installTranslations();
    ui::installTheme();

    LocalEngine local(options.listen);
    const int status = showWindow(local, instance, options.link);
    const Result<void> handedOver = local.handOver();
    logFailure(handedOver);
    return handedOver ? status : 1;
}
