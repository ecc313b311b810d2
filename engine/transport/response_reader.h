// Parses one HTTP response from bytes that arrive in any pieces, from a server that need not be honest.
#pragma once

#include "core/fields.h"

#include <memory>

namespace vitrine {

class ResponseReader
{
public:
    static constexpr std::size_t maxHeaderBytes = 64 << 10;

    // The answer to a HEAD has no body, whatever its headers say.
    explicit ResponseReader(bool answersHead = false);
    ~ResponseReader();

    // Returns the part of the body that these bytes hold. Interim responses, such as 103, are passed over.
    Result<std::string> feed(std::string_view bytes);
    // The server has closed the connection. False if that cut the response short.
    bool finish();

    bool hasHead() const;
    int status() const;
    StringMap headers() const;
    std::optional<std::int64_t> contentLength() const;
    bool isComplete() const;
    // What followed a complete response: after a 101, the first bytes of the other protocol.
    std::string takeRest();
    // Whether the connection can carry another request.
    bool canReuse() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace vitrine
