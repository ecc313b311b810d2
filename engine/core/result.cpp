#include "core/result.h"

#include <array>
#include <cerrno>
#include <cstring>

namespace vitrine {
namespace {

struct CodeRow
{
    ErrorCode code;
    std::string_view name;
    int status;
};

constexpr std::array codeRows{
    CodeRow{ErrorCode::InvalidArgument, "invalid_argument", 400},
    CodeRow{ErrorCode::Unauthorized, "unauthorized", 401},
    CodeRow{ErrorCode::Forbidden, "forbidden", 403},
    CodeRow{ErrorCode::NotFound, "not_found", 404},
    CodeRow{ErrorCode::Conflict, "conflict", 409},
    CodeRow{ErrorCode::BoxStopped, "box_stopped", 409},
    CodeRow{ErrorCode::NothingOnScreen, "nothing_on_screen", 409},
    CodeRow{ErrorCode::TooLarge, "too_large", 413},
    CodeRow{ErrorCode::TakenOver, "taken_over", 423},
    CodeRow{ErrorCode::NoCapacity, "no_capacity", 503},
    CodeRow{ErrorCode::ImageNotReady, "image_not_ready", 503},
    CodeRow{ErrorCode::Unavailable, "unavailable", 503},
    CodeRow{ErrorCode::Internal, "internal", 500},
};

const CodeRow &rowOf(ErrorCode code)
{
    for (const CodeRow &row : codeRows) {
        if (row.code == code)
            return row;
    }
    return codeRows.back();
}

} // namespace

std::string_view errorCodeName(ErrorCode code)
{
    return rowOf(code).name;
}

ErrorCode errorCodeFromName(std::string_view name)
{
    for (const CodeRow &row : codeRows) {
        if (row.name == name)
            return row.code;
    }
    return ErrorCode::Internal;
}

int httpStatus(ErrorCode code)
{
    return rowOf(code).status;
}

Error systemError(std::string_view action)
{
    return systemError(action, errno);
}

Error systemError(std::string_view action, int code)
{
    Error error;
    const char *reason = strerrordesc_np(code);
    error.message.append("Cannot ").append(action).append(": ").append(reason ? reason : "unknown error").append(".");
    error.systemCode = code;
    if (code == ENOSPC || code == EDQUOT) {
        error.code = ErrorCode::NoCapacity;
        error.hint = "Free some disk space, or stop a box that is no longer needed.";
    } else if (code == EMFILE || code == ENFILE || code == ENOMEM) {
        error.code = ErrorCode::NoCapacity;
        error.hint = "Stop a box or a job that is no longer needed.";
    }
    return error;
}

Error invalidArgument(std::string message, std::string hint)
{
    return {ErrorCode::InvalidArgument, std::move(message), std::move(hint)};
}

Result<void> checked(long returned, std::string_view action)
{
    if (returned < 0)
        return systemError(action);
    return {};
}

} // namespace vitrine
