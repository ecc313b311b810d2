// Result<T>: a value, or an error that says what happened and what to do next.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace vitrine {

enum class ErrorCode {
    InvalidArgument,
    Unauthorized,
    Forbidden,
    NotFound,
    Conflict,
    BoxStopped,
    NothingOnScreen,
    TooLarge,
    TakenOver,
    NoCapacity,
    ImageNotReady,
    Unavailable, // a part of Vitrine, or a facility of the machine, cannot be reached
    Internal,
};

std::string_view errorCodeName(ErrorCode code);
ErrorCode errorCodeFromName(std::string_view name); // Internal for a name that this release does not know
int httpStatus(ErrorCode code);

struct Error
{
    ErrorCode code = ErrorCode::Internal;
    std::string message;
    std::string hint;
    std::vector<std::pair<std::string, std::string>> details; // sent beside `code`
    int systemCode = 0;                                       // errno, when a system call failed
};

// "Cannot <action>: <reason>", from errno.
Error systemError(std::string_view action);
Error systemError(std::string_view action, int code);
Error invalidArgument(std::string message, std::string hint = {});

template<class T>
class [[nodiscard]] Result
{
public:
    template<class U = T>
    requires std::is_convertible_v<U &&, T> Result(U &&value) // NOLINT(bugprone-forwarding-reference-overload)
        : m_value(std::in_place, std::forward<U>(value))
    {}
    Result(Error error)
        : m_error(std::move(error))
    {}

    explicit operator bool() const { return m_value.has_value(); }
    T &operator*() { return *m_value; }
    const T &operator*() const { return *m_value; }
    T *operator->() { return &*m_value; }
    const T *operator->() const { return &*m_value; }
    T take() { return std::move(*m_value); }
    T valueOr(T fallback) const { return m_value.value_or(std::move(fallback)); }
    const Error &error() const { return *m_error; }

private:
    std::optional<T> m_value;
    std::optional<Error> m_error;
};

template<>
class [[nodiscard]] Result<void>
{
public:
    Result() = default;
    Result(Error error)
        : m_error(std::move(error))
    {}

    explicit operator bool() const { return !m_error.has_value(); }
    void take() const {}
    const Error &error() const { return *m_error; }

private:
    std::optional<Error> m_error;
};

// The continuation of an asynchronous operation. It is called exactly once, also when the operation cannot start, and
// possibly before the call that was given it returns. It is dropped, uncalled, only if its owner is destroyed.
template<class T>
using Done = std::function<void(Result<T>)>;

// For a system call that returns a negative number and sets errno.
Result<void> checked(long returned, std::string_view action);

} // namespace vitrine

// The value of a Result; an error returns from the calling function.
#define TRY(...)                                                                                                       \
    __extension__({                                                                                                    \
        _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wshadow\"") auto tried = (__VA_ARGS__);      \
        _Pragma("GCC diagnostic pop") if (!tried) return tried.error();                                                \
        tried.take();                                                                                                  \
    })

// The same inside an asynchronous operation: an error completes `done` and returns.
#define TRY_ASYNC(done, ...)                                                                                           \
    __extension__({                                                                                                    \
        _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wshadow\"") auto tried = (__VA_ARGS__);      \
        _Pragma("GCC diagnostic pop") if (!tried) return (done)(tried.error());                                        \
        tried.take();                                                                                                  \
    })
