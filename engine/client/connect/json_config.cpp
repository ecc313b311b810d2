#include "client/connect/client_config.h"
#include "core/text.h"

#include <algorithm>

namespace vitrine {
namespace {

constexpr std::string_view whiteSpace = " \t\r\n";
constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
constexpr int maxDepth = 512;

// Where the string that opens at `start` ends, past its closing quote.
std::size_t endOfString(std::string_view text, std::size_t start)
{
    std::size_t at = start + 1;
    while (at < text.size() && text[at] != '"')
        at += text[at] == '\\' ? 2 : 1;
    return std::min(at + 1, text.size());
}

// Where the comment that opens at `start` ends; `start` if there is none, or if it never ends.
std::size_t endOfComment(std::string_view text, std::size_t start)
{
    if (text.substr(start, 2) == "//")
        return std::min(text.find_first_of("\r\n", start), text.size());
    const std::size_t close = text.substr(start, 2) == "/*" ? text.find("*/", start + 2) : std::string_view::npos;
    return close == std::string_view::npos ? start : close + 2;
}

// Plain JSON with everything in the same place: spaces stand for the byte order mark, comments and trailing commas.
std::string plainJson(std::string text)
{
    if (text.starts_with(byteOrderMark))
        text.replace(0, byteOrderMark.size(), byteOrderMark.size(), ' ');
    for (std::size_t at = 0; at < text.size();) {
        const auto blank = [](char c) { return c != '\n'; };
        std::replace_if(text.data() + at, text.data() + endOfComment(text, at), blank, ' ');
        if (at > 0 && (text[at] == '}' || text[at] == ']')) {
            const std::size_t before = text.find_last_not_of(whiteSpace, at - 1);
            if (before != std::string::npos && text[before] == ',')
                text[before] = ' ';
        }
        at = text[at] == '"' ? endOfString(text, at) : at + 1;
    }
    return text;
}

// Where the value of the top-level member `name` starts, in valid JSON that has one.
std::size_t valueOfMember(std::string_view json, std::string_view name)
{
    int depth = 0;
    for (std::size_t at = 0; at < json.size(); ++at) {
        depth += int(json[at] == '{' || json[at] == '[') - int(json[at] == '}' || json[at] == ']');
        if (json[at] != '"')
            continue;
        const std::size_t end = endOfString(json, at);
        const std::size_t colon = json.find_first_not_of(whiteSpace, end);
        if (depth == 1 && json[colon] == ':' && Json::parse(json.substr(at, end - at)).valueOr({}) == Json(name))
            return json.find_first_not_of(whiteSpace, colon + 1);
        at = end - 1;
    }
    return std::string_view::npos;
}

std::string indentOf(std::string_view json)
{
    const std::string_view before = json.substr(0, json.find('"'));
    const std::size_t lineStart = before.rfind('\n') + 1;
    const std::string_view indent = before.substr(lineStart);
    const bool usable = lineStart > 0 && before.size() < json.size() && !indent.empty() && trimmed(indent).empty();
    return usable ? std::string(indent) : "  ";
}

// Makes `member` the first of the object that opens at `brace`, which is `level` deep.
void insertMember(std::string &text, std::string_view json, std::size_t brace, int level, const Json &member)
{
    const std::string unit = indentOf(json);
    const std::string dumped = member.dump(1);
    const std::vector<std::string_view> lines = split(dumped, '\n');
    std::string added;
    for (std::size_t i = 1; i + 1 < lines.size(); ++i) {
        const std::size_t depth = lines[i].find_first_not_of(' ');
        added += '\n';
        for (std::size_t step = 0; step < depth + level; ++step)
            added += unit;
        added += lines[i].substr(depth);
    }
    const std::size_t next = json.find_first_not_of(whiteSpace, brace + 1);
    if (json[next] != '}')
        added += ',';
    else if (json.find('\n', brace) > next)
        added += '\n' + (level > 0 ? unit : "");
    text.insert(brace + 1, withLineEndsOf(text, added));
}

Json entryOf(const ServerEntry &server)
{
    Json entry = Json::object({{"type", "stdio"}, {"command", server.command}, {"args", toJson(server.arguments)}});
    return server.environment.empty() ? entry : entry.set("env", toJson(server.environment));
}

bool isSameServer(const Json &entry, const ServerEntry &server)
{
    const auto isSet = [&entry](const auto &variable) { return entry["env"][variable.first] == Json(variable.second); };
    return entry["command"] == Json(server.command) && entry["args"] == toJson(server.arguments)
           && std::all_of(server.environment.begin(), server.environment.end(), isSet);
}

} // namespace

Result<std::string> addToJsonConfig(std::string text, std::string_view section, const ServerEntry &server)
{
    if (trimmed(plainJson(text)).empty())
        text += withLineEndsOf(text, text.empty() || text.ends_with('\n') ? "{}\n" : "\n{}\n");
    const std::string json = plainJson(text);
    const Result<Json> config = Json::parse(json, maxDepth);
    if (!config)
        return invalidArgument(config.error().message);
    const Json *servers = config->find(section);
    if (!config->isObject() || (servers && !servers->isObject()))
        return invalidArgument(concat(servers ? concat("Its ", inQuotes(section)) : "It", " is not a JSON object."));
    const auto isSection = [section](const Json::Member &member) { return member.name == section; };
    if (std::count_if(config->members().begin(), config->members().end(), isSection) > 1)
        return invalidArgument(concat("It has ", inQuotes(section), " twice."));

    const Json member = Json::object({{server.name, entryOf(server)}});
    if (!servers)
        insertMember(text, json, json.find('{'), 0, Json::object({{std::string(section), member}}));
    else if (!servers->find(server.name))
        insertMember(text, json, valueOfMember(json, section), 1, member);
    else if (!isSameServer((*servers)[server.name], server))
        return nameIsTaken(server);
    return text;
}

} // namespace vitrine
