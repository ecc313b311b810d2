// The URLs that the engine gives out. A signed one opens one file, for an hour, without a token.
#pragma once

#include "protocol/step_types.h"

namespace vitrine {

class Links
{
public:
    static constexpr std::chrono::hours lifetime{1};

    // The key in `keyFile` is made if there is none, so links work across restarts.
    static Result<Links> open(const std::string &keyFile, std::string baseUrl, const Clock &clock);

    std::string download(const std::string &file) const;
    Result<void> check(const SignedRequest &request) const;
    std::string takeoverPage(const std::string &boxId) const;

private:
    Links(std::string key, std::string baseUrl, const Clock &clock);
    std::string signature(const std::string &file, std::int64_t expires) const;

    std::string m_key;
    std::string m_baseUrl;
    const Clock &m_clock;
};

} // namespace vitrine
