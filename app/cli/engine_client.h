// How the verbs reach the engine.
#pragma once

#include "client/client.h"

namespace vitrine::cli {

// With the agent's token, since an agent with a shell may be the one typing: a takeover holds these verbs back too.
inline Result<Client> engineClient()
{
    return Client::of(TRY(findOrStartEngine(Role::Agent)));
}

// For what only the person may do.
inline Result<Client> personClient()
{
    return Client::of(TRY(findOrStartEngine(Role::Person)));
}

} // namespace vitrine::cli
