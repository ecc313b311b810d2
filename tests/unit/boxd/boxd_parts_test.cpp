#include "boxd/box_environment.h"
#include "boxd/job_output.h"
#include "boxd/script_steps.h"
#include "core/settings_lines.h"
#include "core/text.h"
#include "support/test_registry.h"

using namespace vitrine;
using namespace vitrine::boxd;

class BoxdPartsTest : public QObject
{
    Q_OBJECT

    static std::string settings(std::string_view text)
    {
        std::string shown;
        for (const auto &[name, value] : parseSettings(text))
            shown += concat(name, "=<", value, '>');
        return shown;
    }

private slots:
    void settingsAreReadAsPeopleWriteThem()
    {
        COMPARE_TEXT(settings("\xEF\xBB\xBF"
                              "A=1\r\n\r\n# B=2\r\nexport C = two words # why\r\nD="),
                     "A=<1>C=<two words>D=<>");
        COMPARE_TEXT(settings(R"(A='it'\''s # kept')"
                              "\nB=\"say \\\"x\\\"\" # why\nC=don't\nD='two\nlines'\nE=a=b#c"),
                     "A=<it's # kept>B=<say \"x\">C=<don't>D=<two\nlines>E=<a=b#c>");
    }

    void stepsMayOverlapAndJunkIsSkipped()
    {
        const auto steps = parseStepRecord("start 7 10.00 the build\nstart 8 10.50 lint\njunk\nend 9 11.00 0\n"
                                           "start 9 nan x\nend 7 12.25 3\n",
                                           Timestamp(1000ms));
        QCOMPARE(steps.size(), 2U);
        COMPARE_TEXT(toJson(steps[0]).dump(),
                     R"({"name":"the build","at":"1970-01-01T00:00:11.000Z","running":false,"exitCode":3,"ms":2250})");
        QVERIFY(steps[1].running && !steps[1].exitCode);
    }

    void outputReadsBackByStreamFromAnyOffset()
    {
        JobOutput output;
        output.append(OutputStream::Err, "ab");
        output.append(OutputStream::Out, "cd");
        output.append(OutputStream::Out, "e");
        output.append(OutputStream::Err, "f");
        std::string pieces;
        for (const int offset : {0, 1, 2, 4, 5, 6})
            pieces += concat(int(output.read(offset)->stream), output.read(offset)->bytes, ' ');
        COMPARE_TEXT(pieces, "2ab 2b 1cde 1e 2f 1 ");
        COMPARE_TEXT(concat(output.tail({}, 3), ' ', output.tail(OutputStream::Err, 3)), "def abf");
    }

    void onlyTheStartOfACharacterIsHeldBack()
    {
        const std::string text = "a🙂";
        for (std::size_t length = 0; length <= text.size(); ++length)
            QCOMPARE(unfinishedCharacter(text.substr(0, length)), length > 1 && length < 5 ? length - 1 : 0);
        QCOMPARE(unfinishedCharacter("\x80\x80\x80"), 0U);
        QCOMPARE(unfinishedCharacter("\xFF"), 0U);
    }
};

VITRINE_TEST(BoxdPartsTest)
#include "boxd_parts_test.moc"
