#include "support/test_registry.h"

#include <cstdio>
#include <map>
#include <vector>

namespace vitrine::test {
namespace {

std::map<std::string, std::unique_ptr<QObject> (*)()> &registry()
{
    static std::map<std::string, std::unique_ptr<QObject> (*)()> classes;
    return classes;
}

} // namespace

bool registerTest(const char *name, std::unique_ptr<QObject> (*make)())
{
    return registry().emplace(name, make).second;
}

int runTests(int argc, char **argv)
{
    std::vector<char *> arguments(argv, argv + argc);
    std::string only;
    if (argc > 1 && argv[1][0] != '-') {
        only = argv[1];
        arguments.erase(arguments.begin() + 1);
    }
    int ran = 0;
    int failed = 0;
    for (const auto &[name, make] : registry()) {
        if (!only.empty() && name != only)
            continue;
        ++ran;
        failed += QTest::qExec(make().get(), int(arguments.size()), arguments.data()) != 0;
    }
    if (ran == 0)
        std::fprintf(stderr, "There is no test class %s.\n", only.c_str());
    return ran == 0 || failed > 0 ? 1 : 0;
}

} // namespace vitrine::test
