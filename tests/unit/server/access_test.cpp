#include "server/access.h"
#include "support/test_registry.h"

using namespace vitrine;

class AccessTest : public QObject
{
    Q_OBJECT

    static Access access()
    {
        return {{"agent-secret", "person-secret"}, "workbench", parseHttpUrl("https://boxes.example.org")};
    }

    static bool admits(const char *host, const char *origin = "")
    {
        return bool(access().checkSite({.headers = {{"host", host}, {"origin", origin}}, .localHost = "192.0.2.7"}));
    }

    static std::string outcome(const char *authorization, Role needed)
    {
        const Result<Role> role = access().authorize({.headers = {{"authorization", authorization}}}, needed);
        return role ? std::to_string(int(*role)) : std::string(errorCodeName(role.error().code));
    }

private slots:
    void knowsItsOwnNames()
    {
        for (const char *host : {"localhost", "LocalHost:9", "127.0.0.1:7420", "[::1]:7420", "192.0.2.7:7420",
                                 "workbench:7420", "boxes.example.org"})
            QVERIFY2(admits(host), host);
        for (const char *host : {"", "example.org", "localhost.example.org", "a.localhost", "127.0.0.1.example.org",
                                 "192.0.2.8", "localhost@example.org", "localhost:x", "localhost:7420/"})
            QVERIFY2(!admits(host), host);
    }

    void anotherPortOrSchemeIsAnotherSite()
    {
        QVERIFY(admits("127.0.0.1:7420", "http://127.0.0.1:7420"));
        QVERIFY(admits("127.0.0.1:7420", "http://localhost:7420"));
        QVERIFY(admits("boxes.example.org", "https://boxes.example.org"));
        QVERIFY(!admits("boxes.example.org", "http://boxes.example.org"));
        for (const char *origin :
             {"null", "http://localhost:3000", "http://localhost", "https://localhost:7420", "http://a.localhost:7420",
              "http://example.org:7420", "https://boxes.example.org:8443"})
            QVERIFY2(!admits("127.0.0.1:7420", origin), origin);
    }

    void eachRoleCanDoWhatTheOnesBeforeItCan()
    {
        COMPARE_TEXT(outcome("", Role::Anyone), "0");
        COMPARE_TEXT(outcome("Bearer wrong", Role::Anyone), "0");
        COMPARE_TEXT(outcome("bearer  agent-secret", Role::Agent), "1");
        COMPARE_TEXT(outcome("Bearer person-secret", Role::Agent), "2");
        COMPARE_TEXT(outcome("Bearer agent-secret", Role::Person), "forbidden");
    }

    void onlyTheWholeTokenCounts()
    {
        for (const char *given : {"", "Bearer", "Bearer ", "Bearer agent-secre", "Bearer agent-secrets",
                                  "Bearer AGENT-SECRET", "agent-secret", "Basic agent-secret"})
            COMPARE_TEXT(outcome(given, Role::Agent), "unauthorized");
    }
};

VITRINE_TEST(AccessTest)
#include "access_test.moc"
