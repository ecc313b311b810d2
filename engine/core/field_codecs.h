// The codecs behind core/fields.h, which includes this file.
#pragma once

#include "core/fields.h"

namespace vitrine {

namespace detail {
Error wrongType(const std::string &path, std::string_view expected, const Json &found);
Result<std::size_t> readEnum(const Json &json, EnumNames names, const std::string &path);
Json enumSchema(EnumNames names);
Json arraySchema(Json items);
std::string itemPath(const std::string &path, std::size_t index);
} // namespace detail

template<>
const Codec CodecOf<bool>::codec;
template<>
const Codec CodecOf<int>::codec;
template<>
const Codec CodecOf<std::int64_t>::codec;
template<>
const Codec CodecOf<double>::codec;
template<>
const Codec CodecOf<std::string>::codec;
template<>
const Codec CodecOf<Timestamp>::codec;
template<>
const Codec CodecOf<Json>::codec;

template<>
struct CodecOf<StringMap>
{
    static const Codec codec;
};

template<Described T>
struct CodecOf<T>
{
    static Result<void> read(void *value, const Json &json, const Field &, const std::string &path, Reading reading)
    {
        return Fields::of(*static_cast<T *>(value)).read(json, path, reading);
    }
    static Json write(const void *value) { return Fields::of(*static_cast<T *>(const_cast<void *>(value))).write(); }
    static Json schema(const Field &, Reading reading)
    {
        T defaults{};
        return Fields::of(defaults).schema(reading);
    }
    static constexpr Codec codec{read, write, schema};
};

template<class E>
requires std::is_enum_v<E>
struct CodecOf<E>
{
    static Result<void> read(void *value, const Json &json, const Field &, const std::string &path, Reading)
    {
        *static_cast<E *>(value) = E(TRY(detail::readEnum(json, enumNames(E{}), path)));
        return {};
    }
    static Json write(const void *value) { return nameOf(*static_cast<const E *>(value)); }
    static Json schema(const Field &, Reading) { return detail::enumSchema(enumNames(E{})); }
    static constexpr Codec codec{read, write, schema};
};

template<class T>
struct CodecOf<std::optional<T>>
{
    static Result<void> read(void *value, const Json &json, const Field &field, const std::string &path,
                             Reading reading)
    {
        return CodecOf<T>::codec.read(&static_cast<std::optional<T> *>(value)->emplace(), json, field, path, reading);
    }
    static Json write(const void *value)
    {
        const auto &held = *static_cast<const std::optional<T> *>(value);
        return held ? toJson(*held) : Json();
    }
    static Json schema(const Field &field, Reading reading) { return CodecOf<T>::codec.schema(field, reading); }
    static constexpr Codec codec{read, write, schema, true};
};

template<class T>
struct CodecOf<std::vector<T>>
{
    static Result<void> read(void *value, const Json &json, const Field &field, const std::string &path,
                             Reading reading)
    {
        if (!json.isArray())
            return detail::wrongType(path, "a list", json);
        auto &items = *static_cast<std::vector<T> *>(value);
        items.clear();
        for (const Json &item : json.items()) {
            const std::string where = detail::itemPath(path, items.size());
            TRY(CodecOf<T>::codec.read(&items.emplace_back(), item, field, where, reading));
        }
        return {};
    }
    static Json write(const void *value)
    {
        Json json = Json::array();
        for (const T &item : *static_cast<const std::vector<T> *>(value))
            json.append(toJson(item));
        return json;
    }
    static Json schema(const Field &field, Reading reading)
    {
        return detail::arraySchema(CodecOf<T>::codec.schema(field, reading));
    }
    static constexpr Codec codec{read, write, schema};
};

} // namespace vitrine
