#include "core/text.h"
#include "images/digest.h"
#include "mkimage/manifests.h"
#include "mkimage/skopeo.h"
#include "protocol/image_names.h"
#include "recipes/recipe_plan.h"
#include "support/test_registry.h"

using namespace vitrine;

// The decisions behind pulls, imports and recipes. tests/integration/image_sources carries them out.
// There are no raw strings here, because moc takes what is between their quotes for code.
class ImageSourcesTest : public QObject
{
    Q_OBJECT

    static Result<std::pair<Manifest, std::string>> resolve(const std::string &text)
    {
        return resolveManifest(
            {digestOf(text)}, [&text](const Blob &) { return Result<std::string>(text); }, "amd64");
    }

    static std::string manifestWith(std::string_view layer)
    {
        return concat("{\"schemaVersion\":2,\"config\":{\"size\":1,\"digest\":\"", digestOf("c"), "\"},\"layers\":[",
                      layer, "]}");
    }

private slots:
    void aNameHasOneSpelling()
    {
        const std::string digest = digestOf("");
        const StringMap spellings{{"debian", "debian"},
                                  {" docker://docker.io/library/debian:latest\r\n", "debian"},
                                  {"index.docker.io/team/app:V1.0", "team/app:V1.0"},
                                  {"library/a/b", "library/a/b"},
                                  {"docker.io/a.b/c", "docker.io/a.b/c"},
                                  {"Registry.Example:5000/a/b", "registry.example:5000/a/b"},
                                  {"localhost:5000", "localhost:5000"},
                                  {"app:1@" + digest, "app:1@" + digest}};
        for (const auto &[given, name] : spellings) {
            COMPARE_TEXT(imageName(given).valueOr("refused"), name);
            COMPARE_TEXT(imageName(name).valueOr("refused"), name);
            COMPARE_TEXT(nameOfFolder(folderNameOf(name)), name);
        }
    }

    void aNameCannotBeAPathAnOptionOrAnotherTransport()
    {
        for (const char *text : {"",
                                 ".",
                                 "..",
                                 "../a",
                                 "a/../b",
                                 "/a",
                                 "a/",
                                 "a//b",
                                 "-a",
                                 "--x/a",
                                 "A",
                                 "a b",
                                 "a+b",
                                 "a:",
                                 "a:-b",
                                 "a@sha256:12",
                                 "dir:/etc",
                                 "oci-archive:/tmp/a",
                                 "https://a.example/b",
                                 "a.example:0/b",
                                 "a.example:x/b",
                                 "me:word@a.example/b"})
            QVERIFY2(!imageName(text), text);
        QVERIFY(!imageName(std::string(251, 'a')));
    }

    void onlyLoopbackMayDoWithoutTls()
    {
        for (const char *text : {"localhost/a", "localhost:5000/a", "127.0.0.2:5000/a"})
            QVERIFY2(ImageReference::parse(text)->isOnLoopback(), text);
        for (const char *text : {"localhost", "127.0.0.1.example/a", "localhost.example/a", "192.0.2.1:5000/a"})
            QVERIFY2(!ImageReference::parse(text)->isOnLoopback(), text);
    }

    void aFileNamesItsImage()
    {
        COMPARE_TEXT(nameFromFile("My App (2).TAR.GZ"), "my-app-2");
        COMPARE_TEXT(nameFromFile("_tools_1.2.oci.tar.zst"), "tools_1.2");
        COMPARE_TEXT(nameFromFile("檔案.tar"), "");
    }

    void aManifestCannotNameAPathOrAnAddress()
    {
        const std::string layer = concat("{\"size\":1,\"digest\":\"", digestOf("l"), '"');
        VERIFY_OK(resolve(manifestWith(layer + '}')));
        QVERIFY(!resolve(manifestWith(layer + ",\"urls\":[\"elsewhere\"]}")));
        QVERIFY(!resolve(manifestWith("{\"size\":1,\"digest\":\"sha256:../../image.json\"}")));
        QVERIFY(!resolve(manifestWith(join(std::vector(257, layer + '}'), ","))));
    }

    void anEnvironmentIsBounded()
    {
        const auto read = [](const std::string &variable) {
            return readConfig(concat("{\"config\":{\"Env\":[\"", variable, "\"]}}"), 0, "amd64");
        };
        VERIFY_OK(read("A=1"));
        QVERIFY(!read("A=\\u0000"));
        QVERIFY(!read("A=" + std::string(70000, 'a')));
    }

    void anUntrustedCertificateNamesTheSetting()
    {
        const Error error = explainPullFailure(
            *ImageReference::parse("registry.example/a"),
            "time=\"t\" level=fatal msg=\"pinging: Get \\\"registry.example\\\": x509: unknown authority\"");
        QVERIFY(error.message.find("Get \"registry.example\": x509") != std::string::npos);
        QVERIFY(error.hint.find("caCertificates") != std::string::npos);
    }

    void aRecipesVariablesBuildOnItsBases()
    {
        const StringMap merged =
            recipeEnvironment({{"A", "base"}, {"B", "kept"}}, {{"A", "$A:${PATH}x"}, {"C", "$A $$A $UNSET. ${A $"}},
                              {"A=base", "PATH=/bin"});
        COMPARE_TEXT(toJson(merged).dump(), "{\"B\":\"kept\",\"A\":\"base:/binx\",\"C\":\"base:/binx $A . ${A $\"}");
    }

    void agentsHaveALimitAndCannotTakeTheDefaultImage()
    {
        std::vector<ImageInfo> images;
        images.reserve(50);
        for (int i = 0; i < 50; ++i)
            images.push_back({.name = concat("own-", i), .status = ImageState::Ready, .byAgent = true});
        VERIFY_OK(requireOpenToAgents("own-7", images, "workstation"));
        QCOMPARE(requireOpenToAgents("another", images, "workstation").error().code, ErrorCode::NoCapacity);
        QCOMPARE(requireOpenToAgents("debian", {}, "debian:latest").error().code, ErrorCode::Forbidden);
    }
};

VITRINE_TEST(ImageSourcesTest)
#include "image_sources_test.moc"
