// The images that boxes start from, in a folder that several engines may share.
#pragma once

#include "core/notify.h"
#include "protocol/image_types.h"

namespace vitrine {

// One built version of an image.
struct Image
{
    std::string name;
    std::string rootfs; // never changes once built; its files belong to the subordinate ids
    // Holds a shared lock that keeps this version from being deleted. The box keeps the descriptor while it lives.
    UniqueFd lease;
    StringMap environment;
};

class ImageStore
{
public:
    // An empty `mirror` stands for the machine's own.
    ImageStore(EventLoop &loop, std::string folder, std::string mirror);
    // Ends the builds that this store started.
    ~ImageStore();

    // On the path of every start, so it is quick. Fails with NotFound for an unknown name, and with ImageNotReady,
    // having begun the build, for one that is not built.
    Result<Image> acquire(const std::string &name);
    std::vector<ImageInfo> list();
    // Begins a build, unless one is running, or the image is up to date and `force` is not set.
    Result<ImageInfo> build(const std::string &name, bool force);
    bool isBuilding() const;

    Signal<const ImageInfo &> changed;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace vitrine
