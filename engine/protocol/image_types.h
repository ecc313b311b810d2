// Images in the API.
#pragma once

#include "core/fields.h"

namespace vitrine {

enum class ImageState { Missing, Building, Ready, Failed };
enum class ImageKind { BuiltIn, Pulled, Imported, Recipe };
EnumNames enumNames(ImageState);
EnumNames enumNames(ImageKind);

// An image that is not built in is listed only while it exists. The event for its removal says Missing.
struct ImageInfo
{
    std::string name;
    std::string description;
    ImageState status = ImageState::Missing; // Building also while it is pulled or imported
    std::optional<int> percent;              // while it is being built
    std::string progress;                    // what the build is doing
    std::string problem;                     // why the last build failed
    std::optional<std::int64_t> bytes;
    std::optional<Timestamp> builtAt;
    bool outdated = false; // ready, but built from an earlier recipe or base
    ImageKind kind = ImageKind::BuiltIn;
    std::string source; // the reference that it was pulled from, or a recipe's base
    std::string digest; // "sha256:...", of its manifest, its archive or its recipe
    bool byAgent = false;
    std::string boxId; // where a recipe's script is running, as the command recipeExecId
    void describe(Fields &f);
};

constexpr const char *recipeExecId = "recipe";

struct ImageList
{
    std::vector<ImageInfo> images;
    void describe(Fields &f);
};

struct ImageRequest
{
    std::string name;
    void describe(Fields &f);
};

struct BuildImageRequest
{
    std::string name;
    bool force = false;
    void describe(Fields &f);
};

struct PullImageRequest
{
    std::string reference;
    std::string name; // by default the reference
    std::string username;
    std::string password;
    bool insecure = false;
    bool force = false;
    void describe(Fields &f);
};

// The body is the archive.
struct ImportImageRequest
{
    std::string name;     // by default the one in the archive
    std::string fileName; // names an image that has no name of its own; never opened
    std::string tag;      // which image of several
    void describe(Fields &f);
};

// recipe.json
struct RecipeSettings
{
    std::string base;
    std::string description;
    StringMap environment;
    std::string network; // a NetworkMode's name; by default that of any new box
    std::vector<std::string> allow;
    std::optional<int> memoryMb;
    int timeoutSec = 3600;
    void describe(Fields &f);
};

// The body is a tar archive of the recipe's folder.
struct RecipeRequest
{
    std::string name;
    std::string recipe; // RecipeSettings as JSON text, since an upload's arguments travel in its URL
    bool force = false;
    void describe(Fields &f);
};

struct PruneImagesRequest
{
    bool all = false;
    bool dryRun = false;
    void describe(Fields &f);
};

struct PrunedImages
{
    std::vector<std::string> removed; // whole images
    int versions = 0;                 // earlier and unfinished versions of the others
    std::int64_t freedBytes = 0;
    void describe(Fields &f);
};

struct ImageSpace
{
    std::string name;
    int versions = 0;
    std::int64_t bytes = 0;            // of all its versions, without sharedBytes
    std::int64_t sharedBytes = 0;      // files that it has in common with another image, which count there
    std::int64_t reclaimableBytes = 0; // earlier versions that nothing uses
    bool usedByBoxes = false;          // of any engine
    int snapshots = 0;
    void describe(Fields &f);
};

struct ImageUsage
{
    std::vector<ImageSpace> images;
    std::int64_t bytes = 0;
    std::int64_t reclaimableBytes = 0;
    std::int64_t freeBytes = 0; // on the store's disk
    void describe(Fields &f);
};

} // namespace vitrine
