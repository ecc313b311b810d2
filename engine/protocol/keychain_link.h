// Asks the desktop's keychain. Each request starts vitrine-keychain, and values travel over a socket pair.
#pragma once

#include "core/notify.h"
#include "protocol/keychain_messages.h"

namespace vitrine {

class KeychainLink
{
public:
    explicit KeychainLink(EventLoop &loop);
    ~KeychainLink();

    void ask(keychain::Read request, const Done<keychain::Entries> &done);
    void ask(keychain::Write request, const Done<Empty> &done);

private:
    struct Helper;
    template<class Request>
    void perform(Request request, const Done<typename Request::Reply> &done);

    EventLoop &m_loop;
    std::map<std::uint64_t, std::unique_ptr<Helper>> m_helpers;
    std::uint64_t m_lastKey = 0;
    Guard m_guard;
};

} // namespace vitrine
