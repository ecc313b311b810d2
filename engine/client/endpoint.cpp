#include "client/endpoint.h"

#include "core/clock.h"
#include "core/files.h"
#include "core/json.h"
#include "core/process.h"
#include "core/text.h"
#include "protocol/token.h"

#include <cerrno>
#include <cstdio>
#include <poll.h>
#include <sys/file.h>

namespace vitrine {
namespace {

constexpr Millis startPatience = 60s;
constexpr off_t maxLogBytes = 8 << 20;

// The open file, if an engine holds its lock.
UniqueFd openIfLocked(const std::string &path)
{
    Result<UniqueFd> file = openFile(path, O_RDONLY);
    return file && flock(file->get(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK ? file.take() : UniqueFd();
}

Error notAnswering(const DataFolder &folder)
{
    return {ErrorCode::Unavailable, concat("The engine of ", folder.path(), " does not answer."),
            concat("See ", folder.engineLog(), ".")};
}

// An engine that holds the folder without an endpoint is starting or ending, which takes a moment.
Result<Endpoint> localEndpoint(const DataFolder &folder)
{
    const auto deadline = Clock().steady() + startPatience;
    for (; Clock().steady() < deadline; usleep(2000)) {
        if (const UniqueFd file = openIfLocked(folder.endpointFile())) {
            const Json announced = TRY(Json::parse(TRY(readAll(file.get()))));
            return Endpoint{announced["url"].toString(), {}, {.fingerprint = announced["fingerprint"].toString()}};
        }
        if (!openIfLocked(folder.engineLock())) {
            return Error{ErrorCode::Unavailable, concat("No engine is running for ", folder.path(), "."),
                         "Open the app, or run vitrine serve."};
        }
    }
    return notAnswering(folder);
}

std::vector<std::string> engineEnvironment(const DataFolder &folder)
{
    std::vector<std::string> variables{"VITRINE_HOME=" + folder.path(), "VITRINE_IMAGES=" + folder.images()};
    for (char **entry = environ; *entry; ++entry) {
        const std::string_view variable = *entry;
        const std::string_view name = variable.substr(0, variable.find('='));
        if (name != "VITRINE_HOME" && name != "VITRINE_IMAGES" && name != "VITRINE_URL" && name != "VITRINE_TOKEN")
            variables.emplace_back(variable);
    }
    return variables;
}

Result<UniqueFd> openLog(const std::string &path)
{
    constexpr int flags = O_RDWR | O_CREAT | O_APPEND;
    UniqueFd log = TRY(openFile(path, flags));
    if (lseek(log.get(), 0, SEEK_END) > maxLogBytes && rename(path.c_str(), (path + ".1").c_str()) == 0)
        return openFile(path, flags);
    return log;
}

} // namespace

Result<Endpoint> findLocalEngine(const DataFolder &folder, Role role)
{
    Endpoint endpoint = TRY(localEndpoint(folder));
    if (role == Role::Anyone)
        return endpoint;
    const std::string path = role == Role::Person ? folder.personTokenFile() : folder.agentTokenFile();
    endpoint.token = TRY(parseToken(TRY(readFile(path)), path));
    return endpoint;
}

Result<void> startHeadlessEngine(const DataFolder &folder, const std::string &listen)
{
    TRY(folder.create());
    const UniqueFd log = TRY(openLog(folder.engineLog()));
    Pipe report = TRY(makePipe());
    Command command{{TRY(ownProgram("vitrine")), "serve", "--detached"},
                    {{STDOUT_FILENO, report.write.get()}, {STDERR_FILENO, log.get()}},
                    engineEnvironment(folder),
                    true};
    if (!listen.empty())
        command.argv.push_back("--listen=" + listen);
    TRY(spawn(command)).wait();
    report.write.reset();

    // The engine closes its standard output when it answers. If it cannot start, it writes the error there first.
    pollfd closed{report.read.get(), 0, 0};
    if (TEMP_FAILURE_RETRY(poll(&closed, 1, int(startPatience.count()))) <= 0)
        return notAnswering(folder);
    // Of several that start at once, one gets the folder and serves them all.
    if (localEndpoint(folder))
        return {};
    const Json failure = Json::parse(TRY(readAll(report.read.get()))).valueOr({});
    return failure.isObject() ? errorFromJson(failure) : notAnswering(folder);
}

std::optional<Endpoint> endpointFromEnvironment()
{
    std::string url(trimmed(environmentValue("VITRINE_URL")));
    while (url.ends_with('/'))
        url.pop_back();
    if (url.empty())
        return std::nullopt;
    // What is not a token must not reach a header; the engine then says that the request has none.
    return Endpoint{std::move(url),
                    parseToken(environmentValue("VITRINE_TOKEN"), {}).valueOr({}),
                    {environmentValue("VITRINE_CA_FILE"), environmentValue("VITRINE_FINGERPRINT")}};
}

std::vector<std::pair<std::string, std::string>> variablesOf(const Endpoint &endpoint)
{
    std::vector<std::pair<std::string, std::string>> variables{{"VITRINE_URL", endpoint.url},
                                                               {"VITRINE_TOKEN", endpoint.token}};
    if (!endpoint.trust.caFile.empty())
        variables.emplace_back("VITRINE_CA_FILE", absolutePath(endpoint.trust.caFile));
    if (!endpoint.trust.fingerprint.empty())
        variables.emplace_back("VITRINE_FINGERPRINT", endpoint.trust.fingerprint);
    return variables;
}

Result<Endpoint> findOrStartEngine(Role role)
{
    if (std::optional<Endpoint> named = endpointFromEnvironment()) {
        if (!named->token.empty() || role == Role::Anyone)
            return std::move(*named);
        return Error{ErrorCode::Unauthorized, "VITRINE_URL is set, but VITRINE_TOKEN does not hold a token.",
                     "Set it to the content of agent.token in that engine's data folder."};
    }
    const DataFolder folder = TRY(DataFolder::fromEnvironment());
    if (Result<Endpoint> found = findLocalEngine(folder, role); found || found.error().code != ErrorCode::Unavailable)
        return found;
    TRY(startHeadlessEngine(folder));
    return findLocalEngine(folder, role);
}

} // namespace vitrine
