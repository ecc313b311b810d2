#include "core/text.h"
#include "images/recipes.h"
#include "mkimage/build_log.h"
#include "mkimage/host_apt.h"
#include "mkimage/host_npm.h"
#include "support/test_registry.h"

using namespace vitrine;

class ImageBuildPartsTest : public QObject
{
    Q_OBJECT

    static std::vector<Resource> twoRecipes()
    {
        return {{"images/base/packages.txt", "bash"},
                {"images/base/recipe.json", R"({"description":"B","environment":{"A":"base","B":"base"}})"},
                {"images/bootstrap/build.sh", "#!/bin/sh"},
                {"images/top/packages.txt", "git"},
                {"images/top/recipe.json", R"({"description":"T","extends":"base","environment":{"A":"top"}})"},
                {"instructions/agent.md", "text"}};
    }

    // The names of the recipes whose key changes when this file does.
    static std::string outdatedByEditOf(std::size_t file)
    {
        std::vector<Resource> edited = twoRecipes();
        edited.at(file).content = "edited";
        const std::vector<Recipe> before = readRecipes(twoRecipes()).take();
        const std::vector<Recipe> after = readRecipes(edited).take();
        std::vector<std::string> names;
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (before[i].key != after[i].key)
                names.push_back(before[i].name);
        }
        return join(names, " ");
    }

    static std::string mirrorsFor(std::string_view sources)
    {
        const Mirrors mirrors = chooseMirrors(sources);
        return concat(mirrors.main, '|', mirrors.security);
    }

    static Error failureOf(std::string_view output)
    {
        BuildLog log(50);
        for (const std::string_view line : split(output, '\n'))
            log.add(line);
        return log.failure("/store/build.log");
    }

private slots:
    void aRecipeAddsToTheOneItExtends()
    {
        const auto recipes = readRecipes(twoRecipes());
        VERIFY_OK(recipes);
        const Recipe &top = recipes->at(1);
        COMPARE_TEXT(join(top.layers, " "), "base top");
        COMPARE_TEXT(toJson(top.environment).dump(), R"({"A":"top","B":"base"})");
        QCOMPARE(top.files.size(), 5U);
    }

    void anEditOutdatesOnlyTheImagesThatItAffects()
    {
        COMPARE_TEXT(outdatedByEditOf(0), "base top");
        COMPARE_TEXT(outdatedByEditOf(2), "base top");
        COMPARE_TEXT(outdatedByEditOf(3), "top");
        COMPARE_TEXT(outdatedByEditOf(5), "");
    }

    void onlyTheWayToTheNpmRegistryIsPassedOn()
    {
        qputenv("VITRINE_TEST_TOKEN", "s3");
        const char *npmrc = "\xEF\xBB\xBFregistry = https://npm.example.org/\r\n; proxy=no\nignore-scripts=false\n"
                            "prefix=/home\n//npm.example.org/:_authToken=${VITRINE_TEST_TOKEN}!\nproxy";
        COMPARE_TEXT(join(registrySettings(npmrc), " "),
                     "registry=https://npm.example.org/ //npm.example.org/:_authToken=s3!");
    }

    void aBrokenRecipeIsNamed()
    {
        const auto circular = readRecipes({{"images/a/recipe.json", R"({"description":"A","extends":"a"})"}});
        QVERIFY(!circular);
        COMPARE_TEXT(circular.error().message, "The recipe \"a\" is missing, or extends itself.");
        const auto misspelt = readRecipes({{"images/a/recipe.json", R"({"description":"A","extend":"b"})"}});
        QVERIFY(!misspelt && misspelt.error().message.starts_with("images/a/recipe.json: "));
    }

    void debiansSourcesAreToldFromAVendors()
    {
        COMPARE_TEXT(mirrorsFor("http://vendor.test/debian/ bookworm main Vendor\n"
                                "cdrom://disc/ bookworm main Debian\n"
                                "http://ports.test/debian/ bookworm-backports main Debian Backports\n"
                                "http://near.test/debian/ bookworm contrib Debian\n"
                                "http://own.test/d/ bookworm main Debian\n"
                                "http://safe.test/s/ bookworm-security main Debian\n"),
                     "http://own.test/d|http://safe.test/s");
    }

    void sourcesWithoutListsAreJudgedByTheirSuites()
    {
        COMPARE_TEXT(mirrorsFor("http://vendor.test/debian/ bookworm main $(ORIGIN)\n"
                                "http://own.test/d/ trixie main $(ORIGIN)\n"
                                "http://own.test/d/ trixie-updates main $(ORIGIN)\n"
                                "http://safe.test/s/ trixie-security main $(ORIGIN)\n"),
                     "http://own.test/d|http://safe.test/s");
        COMPARE_TEXT(mirrorsFor("http://own.test/debian/ bookworm main $(ORIGIN)\n"), "http://own.test/debian|");
    }

    void anotherDistributionGetsTheDefaultMirror()
    {
        for (const std::string origin : {"Ubuntu", "$(ORIGIN)"}) {
            COMPARE_TEXT(mirrorsFor(concat("http://u.test/ noble main ", origin, "\nhttp://u.test/ noble-updates main ",
                                           origin, "\nhttp://u.test/ noble-security main ", origin)),
                         "|");
        }
        COMPARE_TEXT(mirrorsFor(""), "|");
    }

    void onlyTheHostsWayToTheMirrorIsKept()
    {
        COMPARE_TEXT(networkConfiguration("Acquire::http \"\";\n"
                                          "Acquire::HTTP::Proxy \"http://proxy.test:3128\";\n"
                                          "Acquire::AllowInsecureRepositories \"1\";\n"
                                          "APT::Get::AllowUnauthenticated \"1\";\n"
                                          "DPkg::Post-Invoke:: \"true\";\n"
                                          "Acquire::ForceIPv4 \"true\";\n"),
                     "Acquire::HTTP::Proxy \"http://proxy.test:3128\";\nAcquire::ForceIPv4 \"true\";\n");
    }

    void progressFollowsAptAndNeverGoesBack()
    {
        BuildLog log(40);
        const auto after = [&](std::string_view line) {
            log.add(line);
            return concat(log.percent(), ' ', log.phase());
        };
        COMPARE_TEXT(after("stage:lists"), "0 Reading the package lists");
        COMPARE_TEXT(after("dlstatus:1:50.0000:Retrieving file 1 of 3"), "4 Reading the package lists");
        COMPARE_TEXT(after("dlstatus:2:10.0000:Retrieving file 2 of 9"), "4 Reading the package lists");
        COMPARE_TEXT(after("stage:base-install:1"), "18 Installing the base system");
        COMPARE_TEXT(after("Unpacking bash (5.2) ..."), "29 Installing the base system");
        COMPARE_TEXT(after("stage:packages"), "40 Downloading packages");
        COMPARE_TEXT(after("pmstatus:libc6:amd64:50.0000:Unpacking libc6:amd64"), "74 Installing packages");
        for (const char *odd : {"stage:lists", "stage:", "pmstatus:", "pmstatus:x:nan:", "pmstatus:x:1e9:", ""})
            COMPARE_TEXT(after(odd), "74 Installing packages");
        COMPARE_TEXT(after("stage:save"), "97 Saving the image");
    }

    void aPasswordInAnAddressIsNotLogged()
    {
        BuildLog log(50);
        log.add("W: http://me:p@ss@m.test/a@b via https://me:pw@proxy.test and a@b ://");
        COMPARE_TEXT(log.text(), "W: http://m.test/a@b via https://proxy.test and a@b ://\n");
    }

    void aFailureNamesItsFirstCause()
    {
        const Error mirror = failureOf("stage:lists\nE: Failed to fetch http://m.test/x  503 \x1b[31mBusy\n"
                                       "E: apt-get update failed\nE: mmdebstrap failed to run");
        COMPARE_TEXT(mirror.message, "Reading the package lists failed: Failed to fetch http://m.test/x 503 [31mBusy.");
        QVERIFY(mirror.hint.find("debianMirror") != std::string::npos);
        COMPARE_TEXT(
            failureOf("dpkg: error processing package a (--configure):\n script failed\nE: Sub-process").message,
            "Preparing failed: dpkg: error processing package a (--configure): script failed.");
        COMPARE_TEXT(failureOf("setup.sh: 3: locale-gen: not found\nE: setup failed: E: command failed").message,
                     "Preparing failed: setup.sh: 3: locale-gen: not found.");
        COMPARE_TEXT(failureOf("E: Write error - write (28: No space left on device)").message,
                     "The disk that holds the images is full.");
    }
};

VITRINE_TEST(ImageBuildPartsTest)
#include "image_build_parts_test.moc"
