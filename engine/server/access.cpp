#include "server/access.h"

#include "core/files.h"
#include "core/ids.h"
#include "core/text.h"
#include "protocol/token.h"

#include <algorithm>
#include <cerrno>
#include <sys/stat.h>

namespace vitrine {
namespace {

Result<std::string> keepToken(const std::string &path)
{
    const Result<std::string> text = readFile(path);
    if (!text && text.error().systemCode != ENOENT)
        return text.error();
    std::string token = TRY(parseToken(text.valueOr({}), path));
    if (token.empty())
        return makeToken(path);
    TRY(checked(chmod(path.c_str(), 0600), concat("make ", path, " private")));
    return token;
}

} // namespace

Result<std::string> makeToken(const std::string &path)
{
    std::string token = toHex(randomBytes(32));
    TRY(writeAtomically(path, token + '\n'));
    return token;
}

bool matchesSecret(std::string_view given, std::string_view secret)
{
    volatile std::size_t difference = given.size() ^ secret.size();
    for (std::size_t i = 0; i < secret.size(); ++i)
        difference = difference | static_cast<unsigned char>(secret[i] ^ (i < given.size() ? given[i] : 0));
    return difference == 0;
}

std::string_view bearerToken(const HttpRequest &request)
{
    constexpr std::string_view scheme = "bearer ";
    const std::string_view value = request.header("authorization");
    return asciiLower(value.substr(0, scheme.size())) == scheme ? trimmed(value.substr(scheme.size())) : "";
}

Result<Tokens> Tokens::keep(const DataFolder &folder)
{
    Tokens tokens;
    tokens.agent = TRY(keepToken(folder.agentTokenFile()));
    tokens.person = TRY(keepToken(folder.personTokenFile()));
    if (tokens.agent == tokens.person) {
        return invalidArgument(concat("agent.token and person.token in ", folder.path(), " are the same."),
                               "Delete person.token; the engine makes a new one.");
    }
    return tokens;
}

Access::Access(Tokens tokens, std::string listenHost, std::optional<HttpUrl> publicUrl)
    : m_tokens(std::move(tokens))
    , m_listenHost(std::move(listenHost))
    , m_publicUrl(std::move(publicUrl))
{}

bool Access::isToken(std::string_view word) const
{
    const bool isAgent = matchesSecret(word, m_tokens.agent);
    const bool isPerson = matchesSecret(word, m_tokens.person);
    return isAgent || isPerson;
}

void Access::replaceToken(Role role, std::string token)
{
    (role == Role::Person ? m_tokens.person : m_tokens.agent) = std::move(token);
    std::exchange(role == Role::Person ? m_personsEnd : m_agentsEnd, Cancellation()).cancel();
}

Result<void> Access::checkSite(const HttpRequest &request) const
{
    // The port may be any, because a tunnel or a container can map it.
    const std::optional<Authority> host = parseAuthority(request.header("host"));
    if (!host || !isOwnHost(host->host, request)) {
        return Error{ErrorCode::Forbidden,
                     concat("The Host header, ", inQuotes(request.header("host")), ", does not name this engine."),
                     "Use the URL in endpoint.json, or put this name in the publicUrl setting."};
    }
    const std::string_view origin = request.header("origin");
    if (!origin.empty() && !isOwnOrigin(origin, *host, request)) {
        return Error{ErrorCode::Forbidden, concat("The Origin ", inQuotes(origin), " may not call this engine."),
                     "Call it from a program, not from another site's page."};
    }
    return {};
}

bool Access::isOwnHost(const std::string &host, const HttpRequest &request) const
{
    return host == "localhost" || host == "127.0.0.1" || host == "::1" || host == request.localHost
           || host == m_listenHost || (m_publicUrl && host == m_publicUrl->authority.host)
           || std::ranges::find(m_certifiedNames, host) != m_certifiedNames.end();
}

bool Access::isOwnOrigin(std::string_view origin, const Authority &host, const HttpRequest &request) const
{
    const std::optional<HttpUrl> url = parseHttpUrl(origin);
    if (!url)
        return false;
    if (m_publicUrl && url->authority.host == m_publicUrl->authority.host && url->secure == m_publicUrl->secure
        && url->port() == m_publicUrl->port())
        return true;
    // Another port of this machine is another site: a development server, for one. A plain request that names no
    // port came through a proxy, and only publicUrl vouches for those.
    return url->secure == request.isSecure && isOwnHost(url->authority.host, request)
           && url->port() == host.port.value_or(request.isSecure ? 443 : -1);
}

Result<Role> Access::authorize(const HttpRequest &request, Role needed) const
{
    const std::string_view token = bearerToken(request);
    const bool isAgent = matchesSecret(token, m_tokens.agent);
    const bool isPerson = matchesSecret(token, m_tokens.person);
    const Role role = isPerson ? Role::Person : isAgent ? Role::Agent : Role::Anyone;
    if (role >= needed)
        return role;
    if (role == Role::Agent) {
        return Error{ErrorCode::Forbidden, "Only the person can do this, and this is the agent's token.",
                     "Ask the person to do it in the app."};
    }
    return Error{ErrorCode::Unauthorized,
                 token.empty() ? "The request has no bearer token." : "The token is not one of this engine's.",
                 concat("Send \"Authorization: Bearer TOKEN\", with the token in ",
                        needed == Role::Person ? "person" : "agent", ".token in the engine's data folder.")};
}

} // namespace vitrine
