#include "core/field_codecs.h"

#include "core/text.h"

#include <cmath>
#include <limits>

namespace vitrine {
namespace {

std::string subject(const std::string &path)
{
    return path.empty() ? "The request" : inQuotes(path);
}

Json typeSchema(const char *type, const Field &field = {})
{
    Json schema = Json::object({{"type", type}});
    if (field.bounds)
        schema.set("minimum", field.bounds->first).set("maximum", field.bounds->second);
    return schema;
}

template<class T>
Json writePlain(const void *value)
{
    return *static_cast<const T *>(value);
}

Result<void> readBool(void *value, const Json &json, const Field &, const std::string &path, Reading)
{
    if (!json.isBool())
        return detail::wrongType(path, "true or false", json);
    *static_cast<bool *>(value) = json.toBool();
    return {};
}

template<class T>
Result<void> readNumber(void *value, const Json &json, const Field &field, const std::string &path, Reading)
{
    constexpr bool whole = std::is_integral_v<T>;
    const double number = json.toReal();
    if (!json.isNumber() || (whole && number != std::floor(number)))
        return detail::wrongType(path, whole ? "a whole number" : "a number", json);
    constexpr double widest = std::is_same_v<T, int> ? std::numeric_limits<int>::max() : 9e18;
    const auto [low, high] = field.bounds.value_or(std::pair{-widest, widest});
    if (number < low || number > high) {
        return invalidArgument(concat(subject(path), " must be from ", formatNumber(low), " to ", formatNumber(high),
                                      ", not ", json.dump(), "."),
                               "Pass a value in that range.");
    }
    *static_cast<T *>(value) = json.isInteger() ? T(json.toInteger()) : T(number);
    return {};
}

Result<void> readString(void *value, const Json &json, const Field &field, const std::string &path, Reading reading)
{
    if (!json.isString())
        return detail::wrongType(path, "a string", json);
    const std::string &text = json.toString();
    if (field.byteLimit > 0 && text.size() > field.byteLimit) {
        return Error{ErrorCode::TooLarge,
                     concat(subject(path), " is ", text.size(), " bytes long; the limit is ", field.byteLimit, "."),
                     "Shorten it."};
    }
    if (reading != Reading::Lenient && !field.allowsNul && text.find('\0') != std::string::npos)
        return invalidArgument(concat(subject(path), " holds a NUL character."), "Remove it.");
    *static_cast<std::string *>(value) = text;
    return {};
}

Result<void> readTime(void *value, const Json &json, const Field &, const std::string &path, Reading)
{
    const std::optional<Timestamp> time = parseTime(json.toString());
    if (!time)
        return detail::wrongType(path, "an RFC 3339 time in UTC", json);
    *static_cast<Timestamp *>(value) = *time;
    return {};
}

Result<void> readAny(void *value, const Json &json, const Field &, const std::string &, Reading)
{
    *static_cast<Json *>(value) = json;
    return {};
}

Result<void> readMap(void *value, const Json &json, const Field &field, const std::string &path, Reading reading)
{
    if (!json.isObject())
        return detail::wrongType(path, "an object of strings", json);
    auto &map = *static_cast<StringMap *>(value);
    map.clear();
    for (const auto &[name, item] : json.members())
        TRY(readString(&map.emplace_back(name, "").second, item, field, concat(path, '.', name), reading));
    return {};
}

Json writeMap(const void *value)
{
    Json json = Json::object();
    for (const auto &[name, item] : *static_cast<const StringMap *>(value))
        json.addMember(name, item);
    return json;
}

} // namespace

template<>
const Codec CodecOf<bool>::codec{readBool, writePlain<bool>,
                                 [](const Field &, Reading) { return typeSchema("boolean"); }};
template<>
const Codec CodecOf<int>::codec{readNumber<int>, writePlain<int>,
                                [](const Field &field, Reading) { return typeSchema("integer", field); }};
template<>
const Codec CodecOf<std::int64_t>::codec{readNumber<std::int64_t>, writePlain<std::int64_t>,
                                         [](const Field &field, Reading) { return typeSchema("integer", field); }};
template<>
const Codec CodecOf<double>::codec{readNumber<double>, writePlain<double>,
                                   [](const Field &field, Reading) { return typeSchema("number", field); }};
template<>
const Codec CodecOf<std::string>::codec{readString, writePlain<std::string>,
                                        [](const Field &, Reading) { return typeSchema("string"); }};
template<>
const Codec CodecOf<Timestamp>::codec{
    readTime, [](const void *value) { return Json(formatTime(*static_cast<const Timestamp *>(value))); },
    [](const Field &, Reading) { return typeSchema("string"); }};
template<>
const Codec CodecOf<Json>::codec{readAny, writePlain<Json>, [](const Field &, Reading) { return Json::object(); },
                                 true};

const Codec CodecOf<StringMap>::codec{readMap, writeMap, [](const Field &, Reading) {
                                          return typeSchema("object").set("additionalProperties", typeSchema("string"));
                                      }};

Error detail::wrongType(const std::string &path, std::string_view expected, const Json &found)
{
    const std::string shown = found.isObject() ? "an object" : found.isArray() ? "a list" : oneLine(found.dump(), 60);
    return invalidArgument(concat(subject(path), " must be ", expected, ", not ", shown, "."),
                           "Correct it and call again.");
}

Result<std::size_t> detail::readEnum(const Json &json, EnumNames names, const std::string &path)
{
    std::vector<std::string> choices;
    for (const std::string_view name : names) {
        if (json.isString() && json.toString() == name)
            return choices.size();
        choices.push_back(concat('"', name, '"'));
    }
    return wrongType(path, join(choices, " or "), json);
}

Json detail::enumSchema(EnumNames names)
{
    return typeSchema("string").set("enum", Json::array({names.begin(), names.end()}));
}

Json detail::arraySchema(Json items)
{
    return typeSchema("array").set("items", std::move(items));
}

std::string detail::itemPath(const std::string &path, std::size_t index)
{
    return concat(path, '[', index, ']');
}

} // namespace vitrine
