#include "protocol/event_types.h"
#include "protocol/exec_types.h"
#include "server/rest_arguments.h"
#include "support/test_registry.h"

using namespace vitrine;

class RestArgumentsTest : public QObject
{
    Q_OBJECT

    template<class T = ExecRequest>
    static std::string gathered(const HttpRequest &request, const StringMap &fromPath = {})
    {
        const Result<Json> json = restArguments(request, fromPath, schemaOf<T>(Reading::Arguments), 8);
        return json ? json->dump() : json.error().message;
    }

private slots:
    void matchesWholeSegments()
    {
        QVERIFY(matchPath("/v1/boxes/{id}/exec", "/v1/boxes/a%2Fb/exec") == StringMap({{"id", "a%2Fb"}}));
        QVERIFY(matchPath("/v1/boxes", "/v1/boxes") == StringMap());
        for (const char *path : {"", "/", "/v1/boxes", "/v1/boxes/", "/v1/boxes//exec", "/v1/boxes/a/exec/",
                                 "/v1/boxes/a/b/exec", "v1/boxes/a/exec", "/v1/boxes/a/execute"})
            QVERIFY2(!matchPath("/v1/boxes/{id}/exec", path), path);
    }

    void givesAQueryTheTypesOfTheSchema()
    {
        COMPARE_TEXT(
            gathered({.query = "strict=1&readOnly=False&background&tailBytes=7&timeoutSec=0.5&note=12"}),
            R"({"strict":true,"readOnly":false,"background":true,"tailBytes":7,"timeoutSec":0.5,"note":"12"})");
        COMPARE_TEXT(gathered({.query = "strict=maybe&tailBytes=%5B1%5D&note=a+b%2B%C3%A9"}),
                     R"({"strict":"maybe","tailBytes":"[1]","note":"a b+é"})");
    }

    void refusesAQueryThatIsNotClear()
    {
        COMPARE_TEXT(gathered({.query = "note=a&note=b"}), R"("note" is in the query twice.)");
        for (const char *query : {"note=%", "note=%4", "note=%zz", "note=%-1"})
            QVERIFY2(gathered({.query = query}).find("stray") != std::string::npos, query);
    }

    void theBodyCannotOverrideThePath()
    {
        COMPARE_TEXT(gathered({.body = R"({"id":"b"})"}, {{"id", "a"}}),
                     R"("id" is given twice, with different values.)");
        COMPARE_TEXT(gathered({.query = "id=b"}, {{"id", "a"}}), R"("id" is given twice, with different values.)");
        COMPARE_TEXT(gathered({.body = R"({"id":"a"})"}, {{"id", "a"}}), R"({"id":"a"})");
    }

    void takesBodiesAsPeopleSendThem()
    {
        COMPARE_TEXT(gathered({.body = " \r\n"}), "{}");
        COMPARE_TEXT(gathered({.body = "\xEF\xBB\xBF{\"cmd\":\"x\"}\r\n"}), R"({"cmd":"x"})");
        COMPARE_TEXT(gathered({.body = "\xFF\xFE{"}), "The body is in UTF-16.");
        COMPARE_TEXT(gathered({.body = "[]"}), "The body must be a JSON object.");
    }

    void lastEventIdGoesOnlyWhereItIsAnArgument()
    {
        const HttpRequest request{.query = "lastEventId=old", .headers = {{"last-event-id", "new"}}};
        COMPARE_TEXT(gathered<EventsRequest>(request), R"({"lastEventId":"new"})");
        COMPARE_TEXT(gathered({.headers = request.headers}), "{}");
    }
};

VITRINE_TEST(RestArgumentsTest)
#include "rest_arguments_test.moc"
