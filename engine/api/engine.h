// The engine: every capability over one data folder, behind one table of operations.
#pragma once

#include "api/operation.h"
#include "core/data_folder.h"
#include "core/settings.h"

namespace vitrine {

struct Services;

class Engine
{
public:
    // The caller has created the folder and holds its lock. `url` ("http://host:port") is where it listens.
    // Boxes that an earlier engine left running are picked up.
    static Result<std::unique_ptr<Engine>> open(EventLoop &loop, const DataFolder &folder, const Settings &settings,
                                                const std::string &url);
    // Boxes go on running.
    ~Engine();

    const OperationTable &operations() const { return m_operations; }
    // For what the server does beside the operations.
    Services &services() { return *m_services; }
    // Whether a box is running or an image is being built.
    bool hasWork() const;
    // Before a clean end: runs the loop, for a few seconds at most, to store the pictures of steps that have just
    // ended.
    void finishUp();

private:
    explicit Engine(std::unique_ptr<Services> services);

    std::unique_ptr<Services> m_services;
    OperationTable m_operations;
};

} // namespace vitrine
