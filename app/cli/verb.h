// A verb of the command line. To add one, write a file that derives from Verb and defines a RegisterVerb.
#pragma once

#include "core/result.h"

#include <memory>
#include <variant>

namespace vitrine::cli {

// What a verb accepts. The values are filled in before the verb runs.
struct Syntax
{
    using Target =
        std::variant<bool *, std::string *, std::optional<int> *, std::optional<double> *, std::vector<std::string> *>;
    struct Option
    {
        std::string_view names; // "-f,--force"
        std::string_view placeholder;
        Target target;
        std::string_view help; // an option without help is not listed
    };

    void flag(std::string_view names, bool &target, std::string_view help) { add(names, {}, &target, help); }
    void add(std::string_view names, std::string_view placeholder, Target target, std::string_view help)
    {
        options.push_back({names, placeholder, target, help});
    }
    // The words that are not options, and everything after "--".
    void takeWords(std::string_view shown, std::vector<std::string> &target, std::size_t least, std::size_t most)
    {
        words = {shown, &target, least, most};
    }

    struct Words
    {
        std::string_view shown; // "BOX COMMAND..."
        std::vector<std::string> *target = nullptr;
        std::size_t least = 0;
        std::size_t most = 0;
    };
    std::vector<Option> options;
    Words words;
};

class Verb
{
public:
    virtual ~Verb() = default;
    virtual void describe(Syntax &syntax) = 0;
    // The exit code. An error is printed, and the program exits with failureCode().
    virtual Result<int> run() = 0;
    virtual int failureCode() const { return 1; }
    bool printsJson() const { return m_json; }

protected:
    void offerJson(Syntax &syntax) { syntax.flag("--json", m_json, "Print the result, or the error, as JSON"); }

private:
    bool m_json = false;
};

struct VerbEntry
{
    std::string_view name;
    std::string_view summary; // a verb without one is for programs, and is not listed
    std::unique_ptr<Verb> (*make)();
};

inline std::vector<VerbEntry> &allVerbs()
{
    static std::vector<VerbEntry> verbs;
    return verbs;
}

// In the order of the alphabet.
std::vector<VerbEntry> listedVerbs();

template<class T>
struct RegisterVerb
{
    RegisterVerb(std::string_view name, std::string_view summary) noexcept
    {
        allVerbs().push_back({name, summary, []() -> std::unique_ptr<Verb> { return std::make_unique<T>(); }});
    }
};

} // namespace vitrine::cli
