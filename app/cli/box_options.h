// The options with which start and run describe a new box.
#pragma once

#include "cli/verb.h"
#include "client/client.h"
#include "protocol/box_types.h"

namespace vitrine::cli {

class BoxOptions
{
public:
    void describe(Syntax &syntax);
    Result<void> complete();
    // Waits, with progress, for an image that has to be built. Signals are held back from the start that succeeds on,
    // if `holdsSignals`. Gives the engine's answer.
    Result<Json> start(Client &client, bool holdsSignals = false) const;
    // On standard error, so that the output stays the id or the command's own.
    static void tellServices(const Json &started);

private:
    Result<void> completeNetwork();

    StartRequest m_request;
    std::string m_screen;
    std::string m_network;
    std::vector<std::string> m_allow;
    std::vector<std::string> m_services;
};

} // namespace vitrine::cli
