// Parses one HTTP response from bytes that arrive in any pieces.
#pragma once

#include "core/result.h"

#include <memory>

namespace vitrine {

class ResponseReader
{
public:
    ResponseReader();
    ~ResponseReader();

    // Returns the part of the body that these bytes hold.
    Result<std::string> feed(std::string_view bytes);
    // The server has closed the connection. False if that cut the response short.
    bool finish();

    int status() const;
    bool isComplete() const;
    // Whether the connection can carry another request.
    bool canReuse() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace vitrine
