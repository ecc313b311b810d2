// Hosts an engine in this process: takes the data folder, keeps the tokens, and serves REST and MCP.
#pragma once

#include "core/data_folder.h"

#include <memory>

namespace vitrine {

class EngineHost
{
public:
    // What is left empty comes from the settings.
    struct Options
    {
        std::string listen; // HOST:PORT; port 0 picks one
        bool anyPortIfTaken = false;
        bool stopOnSignals = false; // SIGINT and SIGTERM; with TLS, SIGHUP then reads its files again
        std::string tlsCertificate; // PEM files
        std::string tlsKey;
        bool allowPlainHttp = false; // on an address that other machines can reach
    };

    // Returns once endpoint.json is written and connections are accepted. Fails with Conflict, and changes nothing, if
    // another engine owns the folder.
    static Result<std::unique_ptr<EngineHost>> open(const DataFolder &folder, const Options &options);
    // Removes endpoint.json and frees the folder and the port. Boxes go on running.
    virtual ~EngineHost() = default;

    virtual std::string url() const = 0;
    // Of its certificate; empty without TLS.
    virtual std::string fingerprint() const = 0;
    // Serves until stop(). It need not be on the thread that called open().
    virtual void run() = 0;
    // The only member that another thread may call while run() is running.
    virtual void stop() = 0;
    // Whether, when it stopped, there were boxes or agents that another engine should go on serving.
    virtual bool wasInUse() const = 0;
};

} // namespace vitrine
