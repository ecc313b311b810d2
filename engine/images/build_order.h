// What the engine asks of one run of vitrine-mkimage.
#pragma once

#include "images/image_folder.h"

namespace vitrine {

enum class BuildAction {
    Bootstrap,  // builds a built-in image; it alone takes the image's lock itself
    Download,   // fills the version's `incoming` from a registry; reports {digest, isCurrent}
    Unpack,     // makes and publishes the version from that
    Inspect,    // reports the {name} that the archive gives its image
    Import,     // makes and publishes the version from the archive
    Stage,      // unpacks a recipe's archive as a layer over `trees`, which is its base; reports its script's {argv}
    Flatten,    // makes and publishes the version from `trees`
    EmptyTrash, // of the whole range
};
EnumNames enumNames(BuildAction);

struct RegistryAccess
{
    std::string username;
    std::string password;
    bool insecure = false;
    std::string proxy;
    std::string certificates; // PEM, to be trusted besides the machine's
    void describe(Fields &f);
};

// It comes on standard input, where other users cannot see a password. The builder answers on standard output, in JSON:
// with its report or, if it exits with 1, an error.
struct BuildOrder
{
    static constexpr int lockFd = 3; // held, so that the lock outlasts an engine that dies
    static constexpr int archiveFd = 4;

    std::string store;
    std::string name;
    std::string mirror;
    bool force = false;
    BuildAction action = BuildAction::Bootstrap;
    ImageVersion version; // as much of its record as the engine knows
    RegistryAccess registry;
    std::string tag;                // which image of an archive
    std::vector<std::string> trees; // an overlay's layers, topmost first
    std::int64_t maxBytes = 0;      // of the image, and of what it is made from
    std::int64_t reserveBytes = 0;  // of the disk, to be left free
    void describe(Fields &f);
};

// Where Stage puts its layer, below the version's `incoming`, and where that layer has the recipe's own files.
constexpr const char *stagedLayer = "/layer";
constexpr const char *recipeFolder = "/.recipe";
constexpr const char *recipeScript = "setup.sh";

} // namespace vitrine
