// A new version of an image that this engine is making, in one or more runs of the builder.
#pragma once

#include "images/image_build.h"

namespace vitrine {

// One built version of an image.
struct Image
{
    std::string name;
    std::string rootfs; // never changes once built; its files belong to the subordinate ids
    // Holds a shared lock that keeps this version from being deleted. The box keeps the descriptor while it lives.
    UniqueFd lease;
    StringMap environment;
    std::string version;
    std::vector<std::string> layers; // over the root, topmost first
};

// The store owns it, from ImageStore::begin() until finish() has been called and has run its course.
struct ImageWork
{
    ImageWork(EventLoop &eventLoop, ImageFolder imageFolder)
        : loop(eventLoop)
        , folder(std::move(imageFolder))
    {}

    // Runs the builder on `order`, with this action.
    void run(BuildAction action, const Done<Json> &done);
    // Runs it, then finishes.
    void finishWith(BuildAction action);
    void show(int percent, std::string phase) const;
    // It still finishes in the usual way, with an error.
    void cancel();

    EventLoop &loop;
    ImageFolder folder;
    BuildOrder order;
    UniqueFd lock; // none for a built-in image, whose builder takes it
    UniqueFd archive;

    // For a recipe.
    std::optional<Image> staged; // what its box starts from
    std::string boxId;
    EventLoop::Callback stopScript;

    EventLoop::Callback progressed;
    Done<void> finish;
    std::vector<EventLoop::Callback> afterwards;
    BuildStatus lastProgress;
    bool isCancelled = false;
    std::unique_ptr<ImageBuild> builder;
};

Error cancelledBuild();

} // namespace vitrine
