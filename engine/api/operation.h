// One row of the operation table, as the REST router and the MCP server see it.
#pragma once

#include "core/cancellation.h"
#include "core/fields.h"
#include "core/streams.h"
#include "protocol/operations.h"

namespace vitrine {

// Who is asking. The server has already checked the role against the route's.
struct Call
{
    Role role = Role::Anyone;
    bool overMcp = false;
    std::string client;                 // what an MCP client calls itself; untrusted
    Cancellation cancellation;          // the server cancels it when the caller disconnects or gives up
    std::shared_ptr<ByteSource> upload; // the body, for a route that takes an upload
    std::int64_t uploadBytes = 0;       // its length, if the caller has announced that
    std::string session;                // which run of `vitrine mcp` is calling, if one is
    std::string range;                  // the Range header
};

struct Download
{
    std::string contentType;
    std::optional<std::int64_t> size;
    std::shared_ptr<ByteSource> body;
    StringMap headers;
    int status = 200;
};

struct WebSocket
{
    std::shared_ptr<MessageStream> stream;
};

struct InlineImage
{
    std::string mimeType;
    std::string bytes;
};

// `json`, or one of the other two.
struct Reply
{
    Json json;
    std::vector<InlineImage> images; // shown to a model beside `json`; filled in only over MCP
    std::optional<Download> download;
    std::optional<WebSocket> webSocket;
};

// What a client may assume about an operation.
struct Description
{
    enum Effect { Reads, Adds, Destroys };
    // A call about a box wakes it and counts as its use, unless it touches only the records.
    enum Reach { IntoBox, RecordsOnly };
    std::string_view title;
    std::string_view text;
    Effect effect = Adds;
    Reach reach = IntoBox;
};

struct Operation
{
    enum class Returns { Json, Download, WebSocket };

    Route route;
    Description description;
    Returns returns = Returns::Json;
    Json (*argumentSchema)(Reading) = nullptr;
    Json (*resultSchema)(Reading) = nullptr; // null unless it returns JSON
    // Checks the arguments, which are one JSON object, and carries the operation out.
    std::function<void(const Call &, const Json &, Done<Reply>)> run;
};

using OperationTable = std::vector<Operation>;

} // namespace vitrine
