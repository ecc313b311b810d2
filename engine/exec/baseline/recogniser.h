// Reads one test runner's lines. Each recogniser sees all of the output, so it skips what is not its own.
#pragma once

#include "exec/baseline/findings.h"

#include <memory>
#include <optional>

namespace vitrine::baseline {

class Recogniser
{
public:
    explicit Recogniser(Findings &findings)
        : m_findings(findings)
    {}
    virtual ~Recogniser() = default;

    // `text` is the line without its `indent` spaces and tabs, and is not empty.
    virtual void read(std::string_view text, std::size_t indent) = 0;
    virtual void finish() = 0;
    // Whether the next line, with this indent, is text that its runner quotes. No other recogniser then sees it.
    virtual bool quotes(std::size_t /*indent*/) const { return false; }

protected:
    Findings &findings() const { return m_findings; }
    void addHeld() const;

private:
    Findings &m_findings;
};

// One file each, in runners/.
std::unique_ptr<Recogniser> recogniseCargo(Findings &findings);
std::unique_ptr<Recogniser> recogniseCtest(Findings &findings);
std::unique_ptr<Recogniser> recogniseGo(Findings &findings);
std::unique_ptr<Recogniser> recogniseJest(Findings &findings);
std::unique_ptr<Recogniser> recogniseNodeSpec(Findings &findings);
std::unique_ptr<Recogniser> recognisePytest(Findings &findings);
std::unique_ptr<Recogniser> recogniseTap(Findings &findings);
std::unique_ptr<Recogniser> recogniseVitest(Findings &findings);

constexpr std::string_view nameSeparator = " › ";
constexpr std::size_t maxScopeBytes = 256; // of a scope that is given to tests that are already held

// The suites around a test, for runners that nest by indentation.
class Suites
{
public:
    void open(std::string_view name, std::size_t indent);
    // Leaves the suites that are not around a line with this indent, and gives the full name of a test there.
    std::string nameAt(std::string_view test, std::size_t indent);

private:
    std::vector<std::pair<std::size_t, std::string>> m_open;
};

// These four shorten `text` if it matches, and say whether it did.
bool skip(std::string_view &text, std::string_view prefix);
bool dropEnd(std::string_view &text, std::string_view suffix);
std::optional<std::int64_t> skipNumber(std::string_view &text);
// " (0.01s)", " (12 ms)", " (1.5ms)"
bool dropTiming(std::string_view &text);

bool isTiming(std::string_view text);
bool holds(std::string_view text, std::string_view part);
// All of `text` if it does not hold `end`.
std::string_view before(std::string_view text, std::string_view end);
// "/work/app/a.js" for "/work/app/a.js:7:1"
std::string_view withoutPosition(std::string_view location);

} // namespace vitrine::baseline
