// Lets many Qt Test classes share one program.
#pragma once

#include <QObject>
#include <QtTest/qtestcase.h>

#include <memory>
#include <string>
#include <string_view>

namespace vitrine::test {

bool registerTest(const char *name, std::unique_ptr<QObject> (*make)());
// Runs every class, or only the one that the first argument names. Other arguments go to Qt Test.
int runTests(int argc, char **argv);

} // namespace vitrine::test

namespace QTest {
template<>
inline char *toString(const std::string &text)
{
    return toString(text.c_str());
}
template<>
inline char *toString(const std::string_view &text)
{
    return toString(std::string(text));
}
} // namespace QTest

#define VITRINE_TEST(Class)                                                                                            \
    static const bool registered##Class =                                                                              \
        vitrine::test::registerTest(#Class, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });

// Compares anything that converts to std::string, and prints both sides.
#define COMPARE_TEXT(actual, expected) QCOMPARE(std::string(actual), std::string(expected))
// Fails with the error's message unless the Result holds a value.
#define VERIFY_OK(result)                                                                                              \
    do {                                                                                                               \
        const auto &verified = (result);                                                                               \
        QVERIFY2(bool(verified), verified ? "" : verified.error().message.c_str());                                    \
    } while (false)
