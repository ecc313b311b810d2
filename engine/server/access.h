// Who may call: the two tokens, and the names under which a browser may reach the engine.
#pragma once

#include "core/data_folder.h"
#include "protocol/address.h"
#include "protocol/operations.h"
#include "server/http/message.h"

namespace vitrine {

struct Tokens
{
    std::string agent;
    std::string person;

    // Reads the folder's tokens, and makes the ones that are missing.
    static Result<Tokens> keep(const DataFolder &folder);
};

// Writes a new one to `path`.
Result<std::string> makeToken(const std::string &path);

class Access
{
public:
    // `listenHost` is the name that the engine was told to listen on.
    Access(Tokens tokens, std::string listenHost, std::optional<HttpUrl> publicUrl);

    // Those of its certificate.
    void setCertifiedNames(std::vector<std::string> names) { m_certifiedNames = std::move(names); }
    bool isToken(std::string_view word) const;
    void replaceToken(Role role, std::string token);
    // What is cancelled when that role's present token is replaced.
    Cancellation tokenEnd(Role role) const { return role == Role::Person ? m_personsEnd : m_agentsEnd; }

    // Refuses a request that another site's page could have made, directly or by pointing its own name at this machine.
    Result<void> checkSite(const HttpRequest &request) const;
    // The caller's role, if it is at least `needed`.
    Result<Role> authorize(const HttpRequest &request, Role needed) const;

private:
    bool isOwnHost(const std::string &host, const HttpRequest &request) const;
    bool isOwnOrigin(std::string_view origin, const Authority &host, const HttpRequest &request) const;

    Tokens m_tokens;
    Cancellation m_agentsEnd;
    Cancellation m_personsEnd;
    std::string m_listenHost;
    std::optional<HttpUrl> m_publicUrl;
    std::vector<std::string> m_certifiedNames;
};

// Empty when the request has none.
std::string_view bearerToken(const HttpRequest &request);
// The time that this takes depends only on the length of `secret`.
bool matchesSecret(std::string_view given, std::string_view secret);

} // namespace vitrine
