#include "core/text.h"
#include "protocol/address.h"
#include "protocol/token.h"
#include "support/test_registry.h"

using namespace vitrine;

class AddressTest : public QObject
{
    Q_OBJECT

    static std::string parts(std::string_view text)
    {
        const std::optional<HttpUrl> url = parseHttpUrl(text);
        return url ? concat(url->authority.host, ' ', url->port(), ' ', url->path) : "refused";
    }

private slots:
    void readsUrls()
    {
        COMPARE_TEXT(parts("HTTP://Example.org/"), "example.org 80 ");
        COMPARE_TEXT(parts("https://example.org/Under/"), "example.org 443 /Under");
        COMPARE_TEXT(parts("http://[::1]:7420"), "::1 7420 ");
        COMPARE_TEXT(Authority({"::1", 1}).text(), "[::1]:1");
    }

    void refusesWhatIsNotOne()
    {
        for (const char *text :
             {"", "http", "localhost:7420", "ftp://a", "http://", "http://a:", "http://a:65536", "http://a:-1",
              "http://[::1", "http://[::1]x", "http://u@a", "http://a/b c", "http://a/\r\n"})
            COMPARE_TEXT(parts(text), "refused");
    }

    void readsTokensAsEditorsSaveThem()
    {
        COMPARE_TEXT(*parseToken("\xEF\xBB\xBFsecret \r\n", "f"), "secret");
        COMPARE_TEXT(*parseToken("\n", "f"), "");
        COMPARE_TEXT(parseToken("one\ntwo", "f").error().message, "f does not hold a token.");
    }
};

VITRINE_TEST(AddressTest)
#include "address_test.moc"
