#include "client/successor.h"

#include "client/client.h"

namespace vitrine {

// Asks again and again, because nothing announces an engine on another machine.
Result<bool> awaitSuccessor(int interrupt)
{
    constexpr Millis patience = 3s;
    const std::optional<Endpoint> named = endpointFromEnvironment();
    for (const auto deadline = Clock().steady() + patience; Clock().steady() < deadline;) {
        TRY(pauseFor(50ms, interrupt));
        const Result<Endpoint> endpoint = named ? Endpoint{named->url, {}, named->trust}
                                                : findLocalEngine(TRY(DataFolder::fromEnvironment()), Role::Anyone);
        if (endpoint && TRY(Client::of(*endpoint, interrupt)).callJson(operations::health, Json::object()))
            return true;
    }
    return false;
}

} // namespace vitrine
