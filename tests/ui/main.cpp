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
    qputenv("QT_QPA_PLATFORM", "xcb");
    qunsetenv("VITRINE_URL");
    std::signal(SIGPIPE, SIG_IGN);

    const QApplication application(argc, argv);
    QCoreApplication::setOrganizationName("vitrine");
    vitrine::ui::installTranslations();
    vitrine::ui::installTheme();
    return vitrine::test::runTests(argc, argv);
}
