// What a program that runs as a systemd service has to know and to say. Elsewhere none of it does anything.
#pragma once

#include <string>
#include <string_view>

namespace vitrine {

// Whether standard error goes to the journal.
bool logsToJournal();

class ServiceNotifier
{
public:
    // Takes NOTIFY_SOCKET out of the environment, so make it before any thread or child.
    ServiceNotifier();

    bool isService() const { return !m_address.empty(); }
    // Lines such as "READY=1".
    void send(std::string_view state) const;

private:
    std::string m_address;
};

} // namespace vitrine
