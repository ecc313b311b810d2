#include "core/fields.h"
#include "protocol/box_types.h"
#include "protocol/exec_types.h"
#include "support/test_registry.h"

using namespace vitrine;

class FieldsTest : public QObject
{
    Q_OBJECT

    template<class T>
    static std::string refusal(std::string_view text, Reading reading = Reading::Arguments)
    {
        const Result<T> value = fromJsonText<T>(text, reading);
        return value ? "accepted" : value.error().message;
    }

private slots:
    void readsNestedValuesAndKeepsDefaults()
    {
        const auto request = fromJsonText<ExecRequest>(
            R"({"id":"b","argv":["a",""],"env":{"K":"v"},"cwd":null,"tailBytes":8.0})", Reading::Arguments);
        VERIFY_OK(request);
        QCOMPARE(request->argv->size(), 2U);
        COMPARE_TEXT(request->env.at(0).second, "v");
        QCOMPARE(request->tailBytes, 8);
        QCOMPARE(request->timeoutSec, 600.0);
        QVERIFY(!request->cmd);
    }

    void namesWhatIsWrong()
    {
        COMPARE_TEXT(refusal<StartRequest>(R"({"gaol":"x"})"), R"(Unknown argument "gaol".)");
        COMPARE_TEXT(refusal<StartRequest>(R"({"screen":{"width":800,"height":600,"depth":8}})"),
                     R"(Unknown argument "screen.depth".)");
        COMPARE_TEXT(refusal<StartRequest>(R"({"screen":{"width":800}})"), R"("screen.height" is required.)");
        COMPARE_TEXT(refusal<StartRequest>(R"({"pids":1.5})"), R"("pids" must be a whole number, not 1.5.)");
        COMPARE_TEXT(refusal<StartRequest>(R"({"pids":1e30})"), R"("pids" must be from 8 to 4194304, not 1e+30.)");
        COMPARE_TEXT(refusal<StartRequest>(R"({"orientation":"up"})"),
                     R"("orientation" must be "landscape" or "portrait", not "up".)");
        COMPARE_TEXT(refusal<ExecRequest>(R"({"id":"b","argv":["a",2]})"), R"("argv[1]" must be a string, not 2.)");
        COMPARE_TEXT(refusal<ExecRequest>(R"({"id":"b","cmd":"a\u0000"})"), R"("cmd" holds a NUL character.)");
        COMPARE_TEXT(refusal<ExecRequest>("[]"), "The request must be a JSON object, not a list.");
    }

    void goalIsRequiredOnlyOverMcp()
    {
        COMPARE_TEXT(refusal<StartRequest>("{}"), "accepted");
        COMPARE_TEXT(refusal<StartRequest>(R"({"goal":" "})", Reading::McpArguments), R"("goal" is required.)");
        COMPARE_TEXT(schemaOf<StartRequest>(Reading::McpArguments)["required"].dump(), R"(["goal"])");
        QVERIFY(schemaOf<StartRequest>(Reading::Arguments)["required"].isNull());
    }

    void resultsFromANewerReleaseStillRead()
    {
        COMPARE_TEXT(refusal<StopResult>(R"({"id":"b","status":"stopped","later":1})", Reading::Lenient), "accepted");
    }

    void writesWhatItsSchemaRequires()
    {
        const Json written = toJson(BoxStatus());
        const Json schema = schemaOf<BoxStatus>(Reading::Lenient);
        QCOMPARE(written.members().size(), schema["required"].items().size());
        for (const Json &name : schema["required"].items())
            QVERIFY2(written.find(name.toString()), name.toString().c_str());
    }
};

VITRINE_TEST(FieldsTest)
#include "fields_test.moc"
