// The recognisers, on what real runners printed: see tests/fixtures/test_runners/record.sh.
#include "core/files.h"
#include "core/text.h"
#include "exec/baseline/comparison.h"
#include "support/test_registry.h"

#include <QtTest/qtest.h>

#include <random>

using namespace vitrine;
using namespace vitrine::baseline;

class BaselineTest : public QObject
{
    Q_OBJECT

    static std::string recorded(const std::string &name)
    {
        const Result<std::string> text = readFile(concat(FIXTURES_FOLDER "/test_runners/output/", name, ".txt"));
        if (!text)
            qFatal("%s", text.error().message.c_str());
        return *text;
    }

    struct Output
    {
        std::string text;
        int exitCode = 1;
        std::string cutShort;
    };

    static Comparison compared(const Output &mine, const Output &earlier, std::size_t pieceBytes = 1 << 16)
    {
        TestRun runs[] = {TestRun("/work/app"), TestRun("/work/app")};
        for (const auto &[run, output] : {std::pair(&runs[0], &mine), std::pair(&runs[1], &earlier)}) {
            for (std::size_t at = 0; at < output->text.size(); at += pieceBytes)
                run->feed(std::string_view(output->text).substr(at, pieceBytes));
            run->finish(output->exitCode, output->cutShort);
        }
        return compare(runs[0], runs[1]);
    }

    static std::string listed(const std::vector<std::string> &names) { return join(names, " | "); }

    static std::string whole(const Comparison &found)
    {
        return join({found.summary, listed(found.onlyMine), listed(found.alreadyFailing), listed(found.fixedByMine)},
                    "\n");
    }

    static std::string replaced(std::string_view text, std::string_view from, std::string_view to)
    {
        std::string out;
        for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos; text.remove_prefix(at + from.size()))
            out.append(text.substr(0, at)).append(to);
        return out.append(text);
    }

    static void addRunners(std::initializer_list<const char *> names, const char *onlyMine, const char *already,
                           const char *fixed)
    {
        for (const char *name : names)
            QTest::newRow(name) << QByteArray(onlyMine) << QByteArray(already) << QByteArray(fixed);
    }

private slots:
    void sortsTheFailuresOfEachRunner_data()
    {
        QTest::addColumn<QByteArray>("onlyMine");
        QTest::addColumn<QByteArray>("alreadyFailing");
        QTest::addColumn<QByteArray>("fixedByMine");
        addRunners({"go", "go-verbose", "go-json"},
                   "example.test/app/cart › TestTable/empty_cart | example.test/app/tax › TestShared",
                   "example.test/app/cart › TestShared | example.test/app/cart › TestTable/twin",
                   "example.test/app/cart › TestFixed | example.test/app/cart › TestTable/twin#01");
        addRunners({"node-tap", "node-spec"}, "cart.test.js › cart › totals #1 › breaks (in 5ms)",
                   "cart.test.js › cart › twin | cart.test.js › shared | unloadable.test.js",
                   "cart.test.js › cart › twin (2) | cart.test.js › gets fixed");
        addRunners({"jest", "jest-verbose", "vitest", "vitest-verbose"},
                   "cart.test.js › cart › totals › breaks (in 5ms) | tax.test.js › shared",
                   "cart.test.js › cart › twin | cart.test.js › shared",
                   "cart.test.js › cart › twin (2) | cart.test.js › gets fixed");
        addRunners({"pytest", "pytest-verbose"}, "cart_checks.py::TestTotals::test_breaks[1 - 1]",
                   "cart_checks.py::test_needs_database | cart_checks.py::test_shared", "cart_checks.py::test_fixed");
        addRunners({"ctest"}, "cart/breaks (twice)", "is_missing | segfaults | shared", "gets_fixed");
        addRunners({"cargo"}, "Doc-tests app › src/lib.rs - fail_in | tests/tax.rs › tests::shared",
                   "app (src/lib.rs) › tests::shared", "app (src/lib.rs) › tests::gets_fixed");
        addRunners({"cargo-quiet"}, "--doc › src/lib.rs - fail_in | --test tax › tests::shared",
                   "--lib › tests::shared", "--lib › tests::gets_fixed");
    }

    void sortsTheFailuresOfEachRunner()
    {
        QFETCH(QByteArray, onlyMine);
        QFETCH(QByteArray, alreadyFailing);
        QFETCH(QByteArray, fixedByMine);
        const std::string mine = recorded(concat(QTest::currentDataTag(), ".mine"));
        const std::string earlier = recorded(concat(QTest::currentDataTag(), ".baseline"));
        const Comparison result = compared({mine}, {earlier});
        COMPARE_TEXT(listed(result.onlyMine), onlyMine.toStdString());
        COMPARE_TEXT(listed(result.alreadyFailing), alreadyFailing.toStdString());
        COMPARE_TEXT(listed(result.fixedByMine), fixedByMine.toStdString());
        COMPARE_TEXT(listed(result.unconfirmed), "");
        QCOMPARE(result.conclusive, !alreadyFailing.contains("unloadable"));

        const std::string expected = whole(result);
        for (const std::size_t pieceBytes : {1, 7})
            COMPARE_TEXT(whole(compared({mine}, {earlier}, pieceBytes)), expected);
        COMPARE_TEXT(whole(compared({replaced(mine, "\n", "\r\n")}, {earlier})), expected);
    }

    void doesNotCallATestFixedThatDidNotRun_data()
    {
        QTest::addColumn<QByteArray>("earlier");
        QTest::addColumn<QByteArray>("missed");
        const auto add = [](const char *mine, const char *earlier, const char *missed) {
            QTest::newRow(mine) << QByteArray(earlier) << QByteArray(missed);
        };
        add("go-panic", "go", "TestFixed");
        add("go-exit", "go", "TestFixed");
        add("node-exit", "node-tap", "gets fixed");
        add("jest-unloadable", "jest", "gets fixed");
        add("vitest-unloadable", "vitest", "gets fixed");
        add("pytest-exit", "pytest", "test_fixed");
        add("pytest-first", "pytest", "test_fixed");
        add("pytest-unloadable", "pytest", "test_fixed");
        add("cargo-abort", "cargo", "gets_fixed");
    }

    void doesNotCallATestFixedThatDidNotRun()
    {
        QFETCH(QByteArray, earlier);
        QFETCH(QByteArray, missed);
        const Comparison result = compared({recorded(concat(QTest::currentDataTag(), ".mine"))},
                                           {recorded(earlier.toStdString() + ".baseline")});
        COMPARE_TEXT(listed(result.fixedByMine), "");
        QVERIFY(holds(listed(result.unconfirmed), missed.toStdString()));
        QVERIFY(holds(result.summary, "cannot be called fixed") && !result.conclusive);
    }

    // Whatever is called fixed after a cut has to be something that the whole run fixed.
    void aRunCutAtAnyLineFixesNothingFalsely()
    {
        for (const char *runner : {"go", "go-verbose", "go-json", "node-tap", "node-spec", "jest", "jest-verbose",
                                   "vitest", "vitest-verbose", "pytest", "pytest-verbose", "ctest", "cargo"}) {
            const std::string mine = recorded(concat(runner, ".mine"));
            const Output earlier{recorded(concat(runner, ".baseline"))};
            const std::vector<std::string> fixed = compared({mine}, earlier).fixedByMine;
            for (std::size_t end = 0; end != std::string::npos; end = mine.find('\n', end + 1)) {
                const Comparison cut = compared({mine.substr(0, end), -1, "ran out of time"}, earlier);
                QVERIFY(holds(cut.summary, "The run with the changes ran out of time"));
                for (const std::string &name : cut.fixedByMine)
                    QVERIFY2(std::count(fixed.begin(), fixed.end(), name), concat(runner, ": ", name).c_str());
            }
        }
    }

    void namesAPackageThatDoesNotBuild()
    {
        const Comparison result = compared({recorded("go-unbuilt.mine")}, {recorded("go.mine")});
        COMPARE_TEXT(listed(result.onlyMine), "example.test/app/broken");
        QCOMPARE(result.counts.alreadyFailing, 4);
    }

    void warnsWhenTheBaselineStoppedAtItsFirstFailure()
    {
        const Comparison result = compared({recorded("cargo.mine")}, {recorded("cargo-first.baseline")});
        COMPARE_TEXT(result.summary,
                     "1 test fixed, 2 newly failing, 1 already failing. The baseline run stopped before "
                     "the end of its tests, so what is in onlyMine may have failed before: read "
                     "baselineLog.");
    }

    void summarisesRunsThatNameNoTest()
    {
        COMPARE_TEXT(compared({"fine", 0}, {"fine", 0}).summary, "No failing test in either run.");
        COMPARE_TEXT(compared({"make: *** Error 1", 2}, {"fine", 0}).summary,
                     "The run with the changes exited with 2, but no failing test was recognised in its output: read "
                     "mineLog.");
        COMPARE_TEXT(compared({"", 0}, {recorded("pytest.baseline")}).summary, "3 tests fixed, none newly failing.");
    }

    void aSkippedTestIsNotFixed()
    {
        const Comparison result = compared({"ok 1 - adds up # SKIP\n", 0}, {"not ok 1 - adds up\n"});
        COMPARE_TEXT(listed(result.unconfirmed), "adds up");
    }

    void readsOutputThatWasFilteredToItsMarks()
    {
        const Comparison result = compared({"--- FAIL: TestA (0.01s)\nnot ok 4 - b\n✖ c (1.5ms)\n✕ d (2 ms)\n × e 3ms\n"
                                            "FAILED f.py::test_g - boom\nERROR could not connect\n"
                                            "✖ 3 problems (3 errors, 0 warnings)\n"},
                                           {"", 0});
        COMPARE_TEXT(listed(result.onlyMine), "TestA | b | c | d | e | f.py::test_g");
    }

    void longNamesStayDistinctAndStable()
    {
        const std::string stem(1000, 'x');
        const std::string endless(100000, 'y');
        const Comparison result =
            compared({concat("not ok 9 - ", stem, "a\nnot ok 10 - ", stem, "b\nnot ok 11 - ", endless)},
                     {concat("not ok 1 - ", stem, "a\nnot ok 2 - ", endless)});
        QCOMPARE(result.counts.alreadyFailing, 2);
        QCOMPARE(result.counts.onlyMine, 1);
        QVERIFY(result.onlyMine[0] != result.alreadyFailing[0] && result.onlyMine[0].size() < 320);
    }

    void listsAreCutButCountsAreNot()
    {
        std::string many;
        for (int test = 1; test <= 5000; ++test)
            many += concat("not ok ", test, " - case ", test, '\n');
        const Comparison result = compared({many}, {"", 0});
        QCOMPARE(result.counts.onlyMine, 5000);
        QCOMPARE(result.onlyMine.size(), maxListedTests);
        QVERIFY(holds(result.summary, "first 100 names"));
        QVERIFY(holds(compared({replaced(many, "case", std::string(4000, 'c'))}, {"", 0}).summary, "more tests than"));
    }

    void scrambledOutputGivesOnlyPrintableNames()
    {
        std::string all;
        for (const char *runner :
             {"go-json", "go", "node-tap", "node-spec", "jest-verbose", "vitest", "pytest-verbose", "ctest", "cargo"})
            all += recorded(concat(runner, ".mine"));
        const std::vector<std::string_view> lines = split(all, '\n');
        std::mt19937 random(20260101);
        int names = 0;
        for (int round = 0; round < 300; ++round) {
            std::string text;
            for (int count = 0; count < 200; ++count) {
                const std::string_view line = lines[random() % lines.size()];
                text.append(line.substr(0, random() % (2 * line.size()))).append(random() % 8 / 7, char(random())) +=
                    '\n';
            }
            for (const std::string &name : compared({text}, {all}).onlyMine) {
                ++names;
                COMPARE_TEXT(name, oneLine(name, 400));
                QVERIFY(!name.empty());
            }
        }
        QVERIFY(names > 300);
    }
};

VITRINE_TEST(BaselineTest)
#include "baseline_test.moc"
