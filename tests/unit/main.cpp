#include "support/test_registry.h"

#include <QCoreApplication>

#include <csignal>

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    qputenv("VITRINE_DEFAULT_NETWORK", "offline");
    std::signal(SIGPIPE, SIG_IGN);
    return vitrine::test::runTests(argc, argv);
}
