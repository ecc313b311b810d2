#include "core/fields.h"

#include "core/text.h"

#include <algorithm>

namespace vitrine {
namespace {

bool isEmpty(const Json &json)
{
    return !json.toBool() && json.toReal() == 0 && json.toString().empty() && json.items().empty()
           && json.members().empty();
}

bool mustBeGiven(const Field &field, Reading reading)
{
    return field.isRequired || (field.isRequiredOverMcp && reading == Reading::McpArguments);
}

std::string memberPath(const std::string &path, std::string_view name)
{
    return path.empty() ? std::string(name) : concat(path, '.', name);
}

Error unknownMember(const std::string &path, const std::vector<Field> &fields)
{
    std::vector<std::string> known;
    for (const Field &field : fields) {
        if (!field.isHidden)
            known.emplace_back(field.name);
    }
    return invalidArgument(concat("Unknown argument ", inQuotes(path), "."),
                           known.empty() ? "This takes no arguments." : concat("Use: ", join(known, ", "), "."));
}

} // namespace

Field &Fields::addField(std::string_view name, std::string_view description, void *value, const Codec &codec)
{
    if (m_fields.empty())
        m_fields.reserve(16);
    return m_fields.emplace_back(Field{name, description, value, &codec});
}

Result<void> Fields::read(const Json &json, const std::string &path, Reading reading) const
{
    if (!json.isObject())
        return detail::wrongType(path, "a JSON object", json);
    if (reading != Reading::Lenient) {
        for (const Json::Member &member : json.members()) {
            const auto named = [&member](const Field &field) { return field.name == member.name; };
            if (std::none_of(m_fields.begin(), m_fields.end(), named))
                return unknownMember(memberPath(path, member.name), m_fields);
        }
    }
    for (const Field &field : m_fields) {
        const Json &given = json[field.name];
        const bool blank = reading != Reading::Lenient && given.isString() && trimmed(given.toString()).empty();
        if (mustBeGiven(field, reading) && (given.isNull() || blank)) {
            return invalidArgument(concat(inQuotes(memberPath(path, field.name)), " is required."),
                                   field.description.empty() ? "Add it." : concat("Add it. ", field.description));
        }
        if (!given.isNull())
            TRY(field.codec->read(field.value, given, field, memberPath(path, field.name), reading));
    }
    return {};
}

Json Fields::write() const
{
    std::vector<Json::Member> members;
    members.reserve(m_fields.size());
    for (const Field &field : m_fields) {
        Json value = field.codec->write(field.value);
        if (!value.isNull() && !(field.omitsEmpty && isEmpty(value)))
            members.push_back({std::string(field.name), std::move(value)});
    }
    return Json::object(std::move(members));
}

Json Fields::schema(Reading reading) const
{
    const bool arguments = reading != Reading::Lenient;
    Json properties = Json::object();
    Json required = Json::array();
    for (const Field &field : m_fields) {
        if (field.isHidden)
            continue;
        Json &property = properties.addMember(std::string(field.name), field.codec->schema(field, reading));
        if (!field.description.empty())
            property.set("description", field.description);
        if (arguments ? mustBeGiven(field, reading) : !field.codec->optional && !field.omitsEmpty)
            required.append(field.name);
        else if (Json initial = field.codec->write(field.value); arguments && !isEmpty(initial))
            property.set("default", std::move(initial));
    }
    Json schema = Json::object({{"type", "object"}, {"properties", std::move(properties)}});
    if (!required.items().empty())
        schema.set("required", std::move(required));
    if (arguments)
        schema.set("additionalProperties", false);
    return schema;
}

} // namespace vitrine
