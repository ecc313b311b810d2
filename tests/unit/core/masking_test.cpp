// Masking and tail cutting, each against a naive model on seeded random input.
#include "core/masking.h"
#include "core/text.h"
#include "protocol/shown_output.h"
#include "support/test_registry.h"

#include <random>

using namespace vitrine;

namespace {

using Texts = std::vector<std::string>;

class Dice
{
public:
    explicit Dice(unsigned seed)
        : m_engine(seed)
    {}

    std::size_t upTo(std::size_t most) { return m_engine() % (most + 1); }
    const std::string &oneOf(const Texts &choices) { return choices[upTo(choices.size() - 1)]; }
    std::string textOf(const Texts &parts, std::size_t count)
    {
        std::string text;
        while (count-- > 0)
            text += oneOf(parts);
        return text;
    }

private:
    std::mt19937 m_engine;
};

// Few letters, so that values overlap themselves and each other, and texts are full of near misses.
struct Case
{
    explicit Case(Dice &dice)
    {
        const Texts letters = dice.upTo(1) == 0 ? Texts{"a", "b"} : Texts{"a", "é", "🙂"};
        Texts parts{"\n", " ", "x"};
        for (std::size_t count = 1 + dice.upTo(3); count > 0; --count) {
            const std::string value = dice.textOf(letters, Masks::minCharacters + dice.upTo(5));
            masks.add(value);
            values.push_back(value);
            parts.insert(parts.end(), {value, value.substr(0, dice.upTo(value.size())),
                                       value.substr(dice.upTo(value.size())), dice.textOf(letters, 5)});
        }
        text = dice.textOf(parts, dice.upTo(20));
    }

    // A byte is hidden if a value covers it. A replacement starts wherever no value also covers the byte before.
    std::string expected() const
    {
        std::vector<bool> hidden(text.size());
        std::vector<bool> continues(text.size());
        for (const std::string &value : values) {
            for (std::size_t at = 0; at < text.size(); ++at) {
                for (std::size_t i = 0; i < value.size() && text.compare(at, value.size(), value) == 0; ++i) {
                    hidden[at + i] = true;
                    continues[at + i] = continues[at + i] || i > 0;
                }
            }
        }
        std::string out;
        for (std::size_t at = 0; at < text.size(); ++at)
            out += !hidden[at] ? text.substr(at, 1) : continues[at] ? "" : "****";
        return out;
    }

    Masks masks;
    Texts values;
    std::string text;
};

std::string masked(const Texts &values, std::string_view text)
{
    Masks masks;
    for (const std::string &value : values)
        masks.add(value);
    return masks.apply(text);
}

constexpr unsigned seeds = 2000;

} // namespace

class MaskingTest : public QObject
{
    Q_OBJECT

private slots:
    void agreesWithTheModel()
    {
        unsigned changed = 0;
        for (unsigned seed = 0; seed < seeds; ++seed) {
            Dice dice(seed);
            const Case one(dice);
            const std::string out = one.masks.apply(one.text);
            QVERIFY2(out == one.expected(), concat("seed ", seed).c_str());
            for (const std::string &value : one.values)
                QVERIFY2(out.find(value) == std::string::npos, concat("seed ", seed).c_str());
            changed += out != one.text ? 1 : 0;
        }
        QVERIFY(changed > seeds / 2);
    }

    void doesNotDependOnWhereTheTextIsCut()
    {
        for (unsigned seed = 0; seed < seeds; ++seed) {
            Dice dice(seed);
            const Case one(dice);
            const std::size_t longestPiece = 1 + dice.upTo(30);
            MaskedStream stream;
            std::string out;
            for (std::string_view rest = one.text; !rest.empty();) {
                const std::string_view piece = rest.substr(0, dice.upTo(longestPiece));
                out += stream.feed(one.masks, piece);
                rest.remove_prefix(piece.size());
            }
            out += stream.feed(one.masks, {}, true);
            QVERIFY2(out == one.expected(), concat("seed ", seed).c_str());
        }
    }

    void holdsBackOnlyWhatCouldBecomeAValue()
    {
        Masks masks;
        masks.add("correct-horse");
        MaskedStream stream;
        COMPARE_TEXT(stream.feed(masks, "Password: "), "Password: ");
        COMPARE_TEXT(stream.feed(masks, "is corr"), "is ");
        COMPARE_TEXT(stream.feed(masks, "ect\n"), "correct\n");
    }

    void countsCharactersAndGoesLineByLine()
    {
        COMPARE_TEXT(masked({"1234567", "éééééé", "abcdefgh"}, "1234567 éééééé abcdefgh"), "1234567 éééééé ****");
        COMPARE_TEXT(masked({"first line\r\nend\nsecond line\n"}, "second line, end, first line\n"),
                     "****, end, ****\n");
    }

    void settingsThatNameAnAddressStayVisible()
    {
        for (const char *name : {"HOST", "TZ", "DB_HOSTNAME", "AWS_REGION", "LOG_LEVEL", "db_name"})
            QVERIFY2(isVisibleSetting(name), name);
        for (const char *name : {"DATABASE_URL", "HOSTS", "AUTH_HOST", "KEY_PATH", "SESSION_NAME", "SENTRY_DSN_HOST"})
            QVERIFY2(!isVisibleSetting(name), name);
    }

    void aTailIsTheLongestEndOfWholeCharacters()
    {
        for (unsigned seed = 0; seed < seeds; ++seed) {
            Dice dice(seed);
            const std::size_t maxBytes = dice.upTo(40);
            std::string text;
            std::string expected;
            for (std::size_t count = dice.upTo(30); count > 0; --count) {
                text.insert(0, dice.oneOf({"a", "\n", "é", "≤", "🙂"}));
                expected = text.size() <= maxBytes ? text : expected;
            }
            QVERIFY2(utf8Tail(text, maxBytes) == expected, concat("seed ", seed).c_str());
            const ShownOutput shown = showOutput(text, std::int64_t(text.size()), maxBytes, "outputUrl");
            QVERIFY2(shown.text == expected && shown.keptBytes == expected.size()
                         && shown.isWhole == (expected == text),
                     concat("seed ", seed).c_str());
        }
    }

    void aTailOfAnyBytesIsCleanText()
    {
        for (unsigned seed = 0; seed < seeds; ++seed) {
            Dice dice(seed);
            const std::string bytes =
                dice.textOf({"plain", "é", "🙂", "\x80", "\xF0\x9F", "\xFF", std::string(1, '\0')}, dice.upTo(30));
            const std::size_t maxBytes = dice.upTo(40);
            const std::string_view tail = utf8Tail(bytes, maxBytes);
            QVERIFY(bytes.ends_with(tail) && tail.size() <= maxBytes
                    && tail.size() + 3 >= std::min(maxBytes, bytes.size()));
            const std::string text = showOutput(bytes, std::int64_t(bytes.size()), maxBytes, "outputUrl").text;
            QVERIFY2(text == validUtf8(text) && text.find('\0') == std::string::npos, concat("seed ", seed).c_str());
        }
    }
};

VITRINE_TEST(MaskingTest)
#include "masking_test.moc"
