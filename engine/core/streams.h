// Asynchronous streams that are read one piece at a time, so a slow reader holds back the writer.
#pragma once

#include "core/result.h"

namespace vitrine {

// Destroying a source ends it, and drops a read that is still waiting.
class ByteSource
{
public:
    virtual ~ByteSource() = default;
    // One read at a time. An empty piece is the end.
    virtual void read(Done<std::string> done) = 0;
};

// Messages in both directions, as over a WebSocket. One read and one write at a time.
class MessageStream
{
public:
    struct Message
    {
        std::string bytes;
        bool isText = false;
    };

    virtual ~MessageStream() = default;
    // No message is the end.
    virtual void read(Done<std::optional<Message>> done) = 0;
    virtual void write(Message message, Done<void> done) = 0;
};

} // namespace vitrine
