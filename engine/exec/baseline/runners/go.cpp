// go test: plain, -v and -json. A package's name comes after its tests.
#include "core/json.h"
#include "core/text.h"
#include "exec/baseline/recogniser.h"

#include <set>

namespace vitrine::baseline {
namespace {

constexpr std::size_t maxOpenPackages = 500;

class Go : public Recogniser
{
public:
    using Recogniser::Recogniser;

    void read(std::string_view text, std::size_t indent) override
    {
        if (text.starts_with(R"({"Time":)") || text.starts_with(R"({"Action":)")) {
            const Json event = Json::parse(text).valueOr({});
            const std::string &output = event["Output"].toString();
            readLine(event["Package"].toString(), trimmed(output), output.starts_with(' '));
        } else {
            readLine({}, text, indent > 0);
        }
    }

    void finish() override { addTests({}); }

private:
    // With -json the packages' lines are mixed, and each says whose it is. Otherwise `owner` is empty.
    void readLine(const std::string &owner, std::string_view text, bool isIndented)
    {
        if (skip(text, "--- ")) {
            readTest(owner, text);
        } else if (isIndented) {
            return;
        } else if (text == "FAIL") {
            // What a test program prints last, unless it panics, exits or is killed.
            progressOf(owner).ranToEnd = true;
        } else if (skip(text, "FAIL\t")) {
            endPackage(owner, before(before(text, "\t"), " ["), true);
        } else if (skip(text, "ok  \t")) {
            endPackage(owner, before(text, "\t"), false);
        }
    }

    void readTest(const std::string &owner, std::string_view text)
    {
        const std::string_view verdict = before(text, " ");
        if (verdict != "FAIL:" && verdict != "PASS:" && verdict != "SKIP:")
            return;
        const std::string_view name = before(trimmed(text.substr(verdict.size())), " ");
        const Outcome outcome = verdict == "FAIL:"   ? Outcome::Failed
                                : verdict == "PASS:" ? Outcome::Passed
                                                     : Outcome::Undecided;
        if (name.empty())
            return;
        findings().hold({owner, std::string(name)}, outcome);
        if (outcome == Outcome::Failed)
            progressOf(owner).namedFailure = true;
    }

    void endPackage(const std::string &owner, std::string_view package, bool failed)
    {
        const Progress progress = progressOf(owner);
        m_open.erase(owner);
        findings().endScope(package, progress.ranToEnd || !failed);
        if (failed && !progress.namedFailure)
            findings().add({std::string(package), {}}, Outcome::Failed);
        if (owner.empty() || m_open.empty())
            addTests(package);
    }

    // A test whose subtest fails is reported too, which would count one fault twice.
    void addTests(std::string_view package)
    {
        std::vector<Findings::Held> tests = findings().release();
        std::set<TestId> failed;
        for (auto &[id, outcome] : tests) {
            if (id.scope.empty())
                id.scope = package.substr(0, maxScopeBytes);
            if (outcome == Outcome::Failed)
                failed.insert(id);
        }
        for (const auto &[id, outcome] : tests) {
            const TestId inside{id.scope, id.test + '/'};
            const auto next = failed.lower_bound(inside);
            const bool isParent =
                next != failed.end() && next->scope == id.scope && next->test.starts_with(inside.test);
            findings().add(id, isParent ? Outcome::Undecided : outcome);
        }
    }

    struct Progress
    {
        bool namedFailure = false;
        bool ranToEnd = false;
    };

    Progress &progressOf(const std::string &owner)
    {
        if (m_open.size() >= maxOpenPackages) {
            m_open.clear();
            findings().overflowed = true;
        }
        return m_open[owner];
    }

    std::map<std::string, Progress> m_open;
};

} // namespace

std::unique_ptr<Recogniser> recogniseGo(Findings &findings)
{
    return std::make_unique<Go>(findings);
}

} // namespace vitrine::baseline
