// A running vitrine-mkimage, as the engine sees it. It builds the image, or waits for the one that already does.
#pragma once

#include "core/event_loop.h"
#include "core/process.h"
#include "images/image_folder.h"

namespace vitrine {

// What vitrine-mkimage reads on its standard input, where other users cannot see a password in the mirror's address.
// On failure it writes an error, as JSON, to its standard output.
struct BuildOrder
{
    std::string store;
    std::string name;
    std::string mirror;
    bool force = false;
    void describe(Fields &f);
};

class ImageBuild
{
public:
    // `done` may destroy the build. It is never called before this returns.
    static Result<std::unique_ptr<ImageBuild>> start(EventLoop &loop, const BuildOrder &order,
                                                     const ImageFolder &folder, EventLoop::Callback progressed,
                                                     Done<void> done);
    // Ends the builder, and waits until it has removed what it had built.
    ~ImageBuild();

private:
    void watchStatus(EventLoop &loop, const ImageFolder &folder, EventLoop::Callback progressed);
    Result<void> collect();

    Child m_builder;
    UniqueFd m_output;
    UniqueFd m_statusChanges;
    Registration m_ended;
    Registration m_progressed;
};

} // namespace vitrine
