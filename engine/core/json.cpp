#include "core/json.h"

#include "core/text.h"

#include <cmath>

namespace vitrine {
namespace {

void writeString(std::string &out, std::string_view text)
{
    out += '"';
    while (!text.empty()) {
        const char byte = text[0];
        const std::size_t length = utf8CharacterLength(text);
        if (length == 0)
            out += "\\ufffd";
        else if (length > 1)
            out += text.substr(0, length);
        else if (byte == '"' || byte == '\\')
            out.append({'\\', byte});
        else if (byte == '\n')
            out += "\\n";
        else if (byte == '\t')
            out += "\\t";
        else if (byte < 0x20)
            out.append("\\u00").append(toHex(text.substr(0, 1)));
        else
            out += byte;
        text.remove_prefix(length ? length : 1);
    }
    out += '"';
}

void writeBreak(std::string &out, int indent, int level)
{
    if (indent > 0)
        out.append("\n").append(std::size_t(indent) * level, ' ');
}

void writeValue(std::string &out, const Json &json, int indent, int level)
{
    switch (json.type()) {
    case Json::Type::Null:
        out += "null";
        return;
    case Json::Type::Bool:
        out += json.toBool() ? "true" : "false";
        return;
    case Json::Type::Integer:
        out += std::to_string(json.toInteger());
        return;
    case Json::Type::Real:
        out += std::isfinite(json.toReal()) ? formatNumber(json.toReal()) : "null";
        return;
    case Json::Type::String:
        return writeString(out, json.toString());
    case Json::Type::Array:
    case Json::Type::Object:
        break;
    }
    const bool isArray = json.isArray();
    const std::size_t count = isArray ? json.items().size() : json.members().size();
    out += isArray ? '[' : '{';
    for (std::size_t i = 0; i < count; ++i) {
        if (i > 0)
            out += ',';
        writeBreak(out, indent, level + 1);
        if (!isArray) {
            writeString(out, json.members()[i].name);
            out += indent > 0 ? ": " : ":";
        }
        writeValue(out, isArray ? json.items()[i] : json.members()[i].value, indent, level + 1);
    }
    if (count > 0)
        writeBreak(out, indent, level);
    out += isArray ? ']' : '}';
}

} // namespace

Json::Json() = default;
Json::Json(const Json &other) = default;
Json::Json(Json &&other) noexcept = default;
Json &Json::operator=(const Json &other) = default;
Json &Json::operator=(Json &&other) noexcept = default;
Json::~Json() = default;

Json::Json(bool value)
    : m_type(Type::Bool)
    , m_integer(value)
{}

Json::Json(int value)
    : Json(std::int64_t{value})
{}

Json::Json(std::int64_t value)
    : m_type(Type::Integer)
    , m_integer(value)
{}

Json::Json(double value)
    : m_type(Type::Real)
    , m_real(value)
{}

Json::Json(std::string value)
    : m_type(Type::String)
    , m_string(std::move(value))
{}

Json::Json(std::string_view value)
    : Json(std::string(value))
{}

Json::Json(const char *value)
    : Json(std::string(value))
{}

Json Json::array(std::vector<Json> items)
{
    Json json;
    json.m_type = Type::Array;
    json.m_items = std::move(items);
    return json;
}

Json Json::object()
{
    return object({});
}

Json Json::object(std::vector<Member> members)
{
    Json json;
    json.m_type = Type::Object;
    json.m_members = std::move(members);
    return json;
}

std::string Json::dump(int indent) const
{
    std::string out;
    writeValue(out, *this, indent, 0);
    return out;
}

const Json *Json::find(std::string_view name) const
{
    // Of two members with one name the last counts, as in other parsers.
    for (auto member = m_members.rbegin(); member != m_members.rend(); ++member) {
        if (member->name == name)
            return &member->value;
    }
    return nullptr;
}

const Json &Json::operator[](std::string_view name) const
{
    static const Json null;
    const Json *found = find(name);
    return found ? *found : null;
}

Json &Json::set(std::string_view name, Json value)
{
    if (const Json *found = find(name))
        *const_cast<Json *>(found) = std::move(value);
    else
        addMember(std::string(name), std::move(value));
    return *this;
}

Json &Json::addMember(std::string name, Json value)
{
    if (isNull())
        m_type = Type::Object;
    m_members.push_back({std::move(name), std::move(value)});
    return m_members.back().value;
}

Json &Json::append(Json value)
{
    if (isNull())
        m_type = Type::Array;
    return m_items.emplace_back(std::move(value));
}

void Json::remove(std::string_view name)
{
    std::erase_if(m_members, [name](const Member &member) { return member.name == name; });
}

// Not defaulted, because clang-tidy 14 crashes on a defaulted comparison that is recursive.
bool Json::operator==(const Json &other) const
{
    return m_type == other.m_type && m_integer == other.m_integer && m_real == other.m_real
           && m_string == other.m_string && m_items == other.m_items && m_members == other.m_members;
}

Json errorToJson(const Error &error)
{
    Json json = Json::object({{"code", errorCodeName(error.code)}, {"message", error.message}, {"hint", error.hint}});
    for (const auto &[name, value] : error.details)
        json.set(name, value);
    return json;
}

Error errorFromJson(const Json &json)
{
    Error error{errorCodeFromName(json["code"].toString()), json["message"].toString(), json["hint"].toString()};
    for (const auto &[name, value] : json.members()) {
        if (value.isString() && name != "code" && name != "message" && name != "hint")
            error.details.emplace_back(name, value.toString());
    }
    return error;
}

} // namespace vitrine
