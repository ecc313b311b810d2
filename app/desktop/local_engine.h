// The engine of this user's data folder: the one that already owns it, or else one hosted on a thread of this process.
#pragma once

#include "client/endpoint.h"
#include "server/engine_host.h"

#include <QObject>

#include <mutex>
#include <thread>

namespace vitrine {

class LocalEngine : public QObject
{
public:
    explicit LocalEngine(std::string listen);
    ~LocalEngine() override;

    // Completes on this object's thread. One call at a time.
    void locate(Done<Endpoint> done);
    // Stops the hosted engine, if there is one. If boxes or agents depend on it, a headless one takes its address.
    Result<void> handOver();

private:
    void attachOrHost(const DataFolder &folder, const Done<Endpoint> &done);
    void stop();

    std::string m_listen;
    std::thread m_thread;
    std::mutex m_mutex; // guards the rest
    std::unique_ptr<EngineHost> m_host;
    bool m_quitting = false;
};

} // namespace vitrine
