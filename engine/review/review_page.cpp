#include "review/review_page.h"

#include "core/text.h"

namespace vitrine {
namespace {

// What follows the service's origin, so it cannot lead the person anywhere else.
Result<std::string> pathOfPage(std::string_view given)
{
    given = trimmed(given);
    if (given.starts_with("http://") || given.starts_with("https://")) {
        return invalidArgument(concat(R"("path" is a whole URL: )", inQuotes(given), "."),
                               R"(Give the "port", and only what follows it as the "path", such as /cart.)");
    }
    given.remove_prefix(std::min(given.find_first_not_of('/'), given.size()));
    std::string path = "/";
    for (const char &byte : given) {
        const bool isPlain = byte > ' ' && byte < '\x7f' && std::string_view("\"<>\\`").find(byte) == std::string::npos;
        path += isPlain ? std::string(1, byte) : '%' + toHex({&byte, 1});
    }
    return path;
}

Result<int> onlyPort(const std::vector<Service> &services)
{
    std::vector<int> ports;
    for (const Service &service : services) {
        if (service.fromBox.empty())
            ports.push_back(service.port);
    }
    if (ports.size() == 1)
        return ports[0];
    return invalidArgument(R"(open: "web" needs a "port".)", "Give the port on which the box serves the page.");
}

} // namespace

Result<std::optional<ReviewPage>> pageToReview(const ReviewRequest &request, const std::vector<Service> &services)
{
    if (request.open == ReviewOpens::Web)
        return ReviewPage{request.port ? *request.port : TRY(onlyPort(services)), TRY(pathOfPage(request.path))};
    if (request.port || !request.path.empty())
        return invalidArgument(R"("port" and "path" are for a web page.)", R"(Add open: "web", or leave them out.)");
    return std::nullopt;
}

Error refusalOfPage(Error cause)
{
    // The box is there, which "not found" would put in doubt.
    if (cause.code == ErrorCode::NotFound)
        cause.code = ErrorCode::Conflict;
    return cause;
}

std::string urlOf(const ReviewPage &page, const std::vector<Service> &services)
{
    for (const Service &service : services) {
        if (!service.url.empty() && service.port == page.port)
            return service.url + page.path.substr(1);
    }
    return {};
}

std::string urlOfStored(std::string_view stored, const std::vector<Service> &services)
{
    for (const Service &service : services) {
        if (!service.url.empty() && stored.starts_with(service.name + '/'))
            return concat(service.url, stored.substr(service.name.size() + 1));
    }
    return {};
}

} // namespace vitrine
