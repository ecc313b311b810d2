// The images that boxes start from, in a folder that several engines may share.
#pragma once

#include "core/notify.h"
#include "images/image_work.h"

namespace vitrine {

class ImageShelf;
struct Settings;

// A box that runs a recipe's script is started from the image's name with this after it.
constexpr std::string_view stagedSuffix = " (being built)";

class ImageStore
{
public:
    ImageStore(EventLoop &loop, const std::string &folder, const Settings &settings);
    // Ends the builds that this store started.
    ~ImageStore();

    // On the path of every start, so it is quick. Fails with NotFound for an unknown name, and with ImageNotReady for
    // one that is being made. For a built-in image that is missing, it begins the build.
    Result<Image> acquire(const std::string &name);
    // Also after the image has been replaced. Fails with NotFound.
    Result<Image> acquireVersion(const std::string &name, const std::string &version);
    // Keeps that version for as long as the folder `holder` exists.
    Result<void> pin(const std::string &name, const std::string &version, const std::string &holder);

    std::vector<ImageInfo> list();
    ImageInfo info(const std::string &name);
    // Begins to build a built-in image, unless that is under way, or it is up to date and `force` is not set.
    Result<ImageInfo> build(const std::string &name, bool force);
    bool isBuilding() const;

    // Locks an image that is not built in, for the version that `planned` begins to describe. Here and below, `name`
    // comes from imageName().
    Result<ImageWork *> begin(const std::string &name, ImageVersion planned);
    ImageWork *workOn(const std::string &name);
    // Drops the memory of a failed build, and tells the listeners what is left.
    void forget(const std::string &name);
    ImageShelf &shelf();

    Signal<const ImageInfo &> changed;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace vitrine
