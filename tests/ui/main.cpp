#include "support/test_registry.h"
#include "ui/text/tr.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QTemporaryDir>

#include <csignal>

int main(int argc, char **argv)
{
    // The tests must neither read nor change the settings of whoever runs them.
    const QTemporaryDir configuration;
    qputenv("XDG_CONFIG_HOME", configuration.path().toLocal8Bit());
    qputenv("XDG_STATE_HOME", configuration.path().toLocal8Bit());
    // Nor may they hear that person. The test of voice starts a sound server of its own, and names it here.
    qputenv("PULSE_SERVER",
            qEnvironmentVariable("VITRINE_TEST_SOUND", "unix:" + configuration.filePath("none")).toLocal8Bit());
    qputenv("QT_QPA_PLATFORM", "xcb");
    qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:"); // their keychain, tray and notifications
    qputenv("LC_ALL", "C.UTF-8");
    qunsetenv("LANGUAGE");
    qunsetenv("VITRINE_URL");
    qputenv("VITRINE_DEFAULT_NETWORK", "offline"); // or Chromium in a box would call out by itself
    // The app ignores it, but Qt Test would put its handler for crashes in that place.
    sigset_t brokenPipe{};
    sigaddset(&brokenPipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &brokenPipe, nullptr);

    const QApplication application(argc, argv);
    QCoreApplication::setOrganizationName("vitrine");
    vitrine::ui::installTranslations();
    vitrine::ui::installTheme();
    return vitrine::test::runTests(argc, argv);
}
