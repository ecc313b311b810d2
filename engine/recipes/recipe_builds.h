// Builds an image from a recipe. Its files go over the base, its script runs in an ordinary box, and what that box's
// root then holds becomes the image.
#pragma once

#include "boxes/life_cycle.h"
#include "exec/commands.h"
#include "images/archive_upload.h"

namespace vitrine {

class ImageStore;
struct ImageInfo;
struct RecipeRequest;

class RecipeBuilds
{
public:
    struct Parts
    {
        const Settings &settings;
        const DataFolder &folder;
        Workers &workers;
        ImageStore &images;
        KeeperLink &keeper;
        Boxes &boxes;
        Timeline &timeline;
        LifeCycle &lifeCycle;
        Commands &commands;
    };

    explicit RecipeBuilds(const Parts &parts);

    // Done once the build has begun, or the image is known to be up to date. The store's `changed` tells the rest.
    void build(const RecipeRequest &request, const Upload &upload, const Requester &requester,
               const Done<ImageInfo> &done);

private:
    void stopAbandonedBoxes();

    Parts m_parts;
    Registration m_keeperConnected;
};

} // namespace vitrine
