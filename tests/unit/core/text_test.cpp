#include "core/clock.h"
#include "core/json.h"
#include "core/text.h"
#include "support/test_registry.h"

using namespace vitrine;

class TextTest : public QObject
{
    Q_OBJECT

private slots:
    void illFormedUtf8IsReplacedByteByByte()
    {
        COMPARE_TEXT(validUtf8("a≤🙂"), "a≤🙂");
        COMPARE_TEXT(validUtf8("\xC0\xAF"), "��");           // an overlong slash
        COMPARE_TEXT(validUtf8("\xED\xA0\x80"), "���");      // a surrogate
        COMPARE_TEXT(validUtf8("\xF4\x90\x80\x80"), "����"); // beyond Unicode
        COMPARE_TEXT(validUtf8("\xE2\x89"), "��");
    }

    void oneLineCannotForgeALineOrMoveACursor()
    {
        const std::string rightToLeft{'\xE2', '\x80', '\xAE'};
        COMPARE_TEXT(oneLine("  a\r\n\tb\x1b[2J\xC2\x9B" + rightToLeft + "!  ", 50), "a b[2J!");
        COMPARE_TEXT(oneLine("ééééé", 5), "ééééé");
        COMPARE_TEXT(oneLine("éééé é", 5), "éééé…");
    }

    void base64IsPadded()
    {
        COMPARE_TEXT(concat(toBase64(""), toBase64("f"), toBase64("fo"), toBase64("\xFF\xFE\xFD")), "Zg==Zm8=//79");
    }

    void timesReadBack()
    {
        COMPARE_TEXT(formatTime(Timestamp(1709164800007ms)), "2024-02-29T00:00:00.007Z");
        QCOMPARE(parseTime("2024-02-29T00:00:00.5Z").value().time_since_epoch().count(), 1709164800500);
        QVERIFY(!parseTime("2024-02-29T00:00:00+01:00") && !parseTime("") && !parseTime("2024-02-29T00:00:00.xZ"));
    }

    void jsonIsAlwaysOneValidLine()
    {
        const Json json =
            Json::object({{"a\n", std::string("\0\x1f\"\\\xFFé", 7)}, {"n", Json::array({1, 0.5, 1e300, {}})}});
        // Not a raw string, which moc would misread.
        const char *expected =
            "{\"a\\n\":\"\\u0000\\u001f\\\"\\\\\\ufffdé\",\"n\":[1,0.5,1e+300,null]}"; // NOLINT(*-raw-string-literal)
        COMPARE_TEXT(json.dump(), expected);
    }

    void jsonIsBounded()
    {
        VERIFY_OK(Json::parse("\xEF\xBB\xBF" + std::string(64, '[') + std::string(64, ']')));
        QCOMPARE(Json::parse(std::string(1000000, '[')).error().code, ErrorCode::TooLarge);
        for (const char *text : {"", "{", "{} {}", "\"\xFF\"", "[1,]", "NaN"})
            QCOMPARE(Json::parse(text).error().code, ErrorCode::InvalidArgument);
    }
};

VITRINE_TEST(TextTest)
#include "text_test.moc"
