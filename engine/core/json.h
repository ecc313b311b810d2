// A JSON value with a light header. Objects keep the order of their members.
#pragma once

#include "core/result.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace vitrine {

class Json
{
public:
    enum class Type { Null, Bool, Integer, Real, String, Array, Object };
    struct Member;
    static constexpr int defaultMaxDepth = 64;

    Json();
    Json(bool value);
    Json(int value);
    Json(std::int64_t value);
    Json(double value);
    Json(std::string value);
    Json(std::string_view value);
    Json(const char *value);
    Json(const Json &other);
    Json(Json &&other) noexcept;
    Json &operator=(const Json &other);
    Json &operator=(Json &&other) noexcept;
    ~Json();

    static Json array(std::vector<Json> items = {});
    static Json object();
    static Json object(std::vector<Member> members);

    // Skips a byte order mark. Fails with InvalidArgument, or with TooLarge beyond `maxDepth` levels.
    static Result<Json> parse(std::string_view text, int maxDepth = defaultMaxDepth);
    // Always valid UTF-8 on one line, unless `indent` is given.
    std::string dump(int indent = 0) const;

    Type type() const { return m_type; }
    bool isNull() const { return m_type == Type::Null; }
    bool isBool() const { return m_type == Type::Bool; }
    bool isInteger() const { return m_type == Type::Integer; }
    bool isNumber() const { return m_type == Type::Integer || m_type == Type::Real; }
    bool isString() const { return m_type == Type::String; }
    bool isArray() const { return m_type == Type::Array; }
    bool isObject() const { return m_type == Type::Object; }

    // Each of these gives false, zero or nothing for a value of another type.
    bool toBool() const { return isBool() && m_integer != 0; }
    std::int64_t toInteger() const { return isInteger() ? m_integer : 0; }
    double toReal() const { return isInteger() ? double(m_integer) : m_real; }
    const std::string &toString() const { return m_string; }
    const std::vector<Json> &items() const { return m_items; }
    const std::vector<Member> &members() const { return m_members; }
    const Json *find(std::string_view name) const;
    const Json &operator[](std::string_view name) const;

    // These three make the value an object or an array first, if it is null.
    Json &set(std::string_view name, Json value);
    Json &addMember(std::string name, Json value); // for a name known to be new; returns the stored value
    Json &append(Json value);                      // returns the stored value
    void remove(std::string_view name);

    bool operator==(const Json &other) const;

private:
    Type m_type = Type::Null;
    std::int64_t m_integer = 0;
    double m_real = 0;
    std::string m_string;
    std::vector<Json> m_items;
    std::vector<Member> m_members;
};

struct Json::Member
{
    std::string name;
    Json value;
    bool operator==(const Member &other) const = default;
};

// {"code", "message", "hint", ...details}, and back.
Json errorToJson(const Error &error);
Error errorFromJson(const Json &json);

} // namespace vitrine
