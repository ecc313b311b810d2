// Between IpAddress and the kernel's socket addresses.
#pragma once

#include "core/unique_fd.h"
#include "protocol/ip_address.h"

#include <sys/socket.h>

namespace vitrine::relay {

struct SocketAddress
{
    SocketAddress() = default;
    SocketAddress(const IpAddress &address, int port);

    sockaddr *get() { return reinterpret_cast<sockaddr *>(&storage); }
    const sockaddr *get() const { return reinterpret_cast<const sockaddr *>(&storage); }
    int port() const;

    sockaddr_storage storage{};
    socklen_t size = sizeof storage;
};

// Nothing for a null pointer or another family.
std::optional<IpAddress> addressOf(const sockaddr *address);
void setOption(int socket, int level, int name, int value);
// With a reset, the other end cannot take what it has got for the whole.
void setResetOnClose(int socket, bool resets);

} // namespace vitrine::relay
