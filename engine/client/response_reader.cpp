#include "client/response_reader.h"

#include <boost/beast/http/buffer_body.hpp>
#include <boost/beast/http/parser.hpp>

namespace vitrine {

namespace http = boost::beast::http;

constexpr std::size_t maxHeaderBytes = 64 << 10;

struct ResponseReader::State
{
    http::response_parser<http::buffer_body> parser;
    std::string input;
};

ResponseReader::ResponseReader()
    : m_state(std::make_unique<State>())
{
    m_state->parser.header_limit(maxHeaderBytes);
    m_state->parser.body_limit(UINT64_MAX);
}

ResponseReader::~ResponseReader() = default;

Result<std::string> ResponseReader::feed(std::string_view bytes)
{
    auto &[parser, input] = *m_state;
    input += bytes;
    std::string body(input.size(), '\0');
    http::buffer_body::value_type &room = parser.get().body();
    room.data = body.data();
    room.size = body.size();

    std::string_view rest = input;
    boost::system::error_code error;
    while (!error && !rest.empty() && !parser.is_done())
        rest.remove_prefix(parser.put(boost::asio::buffer(rest.data(), rest.size()), error));
    if (error && (error != http::error::need_more || rest.size() > maxHeaderBytes))
        return Error{ErrorCode::Unavailable, "The server's answer is not HTTP.", "Check the engine's URL."};
    input.erase(0, input.size() - rest.size());
    body.resize(body.size() - room.size);
    return body;
}

bool ResponseReader::finish()
{
    boost::system::error_code error;
    if (m_state->parser.is_header_done())
        m_state->parser.put_eof(error);
    return isComplete();
}

int ResponseReader::status() const
{
    return int(m_state->parser.get().result_int());
}

bool ResponseReader::isComplete() const
{
    return m_state->parser.is_done();
}

bool ResponseReader::canReuse() const
{
    return isComplete() && m_state->parser.keep_alive() && m_state->input.empty();
}

} // namespace vitrine
