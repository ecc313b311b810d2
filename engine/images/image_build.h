// A running vitrine-mkimage, as the engine sees it. It does all that needs the id space or reads an archive.
#pragma once

#include "core/event_loop.h"
#include "core/process.h"
#include "images/build_order.h"

namespace vitrine {

class ImageBuild
{
public:
    // Descriptors that the builder gets, where the order calls for them.
    struct Given
    {
        int lock = -1;
        int archive = -1;
    };

    // `done` gets what the builder reports, and may destroy the build. It is never called before this returns.
    static Result<std::unique_ptr<ImageBuild>> start(EventLoop &loop, const BuildOrder &order, Given given,
                                                     Done<Json> done);
    // Ends the builder, and waits until it has removed what it had built.
    ~ImageBuild();

    void watchStatus(EventLoop &loop, const ImageFolder &folder, EventLoop::Callback progressed);
    // `done` follows, with an error unless it was too late.
    void interrupt() const;

private:
    Result<Json> collect();

    Child m_builder;
    UniqueFd m_output;
    UniqueFd m_statusChanges;
    Registration m_ended;
    Registration m_progressed;
};

} // namespace vitrine
