#include "support/test_registry.h"

#include <QCoreApplication>

#include <csignal>

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    std::signal(SIGPIPE, SIG_IGN);
    return vitrine::test::runTests(argc, argv);
}
