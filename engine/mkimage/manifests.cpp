#include "mkimage/manifests.h"

#include "core/text.h"
#include "images/digest.h"
#include "protocol/image_names.h"

#include <algorithm>
#include <set>

namespace vitrine {
namespace {

constexpr std::size_t maxLayers = 256;
constexpr int maxIndexDepth = 4;
constexpr std::size_t maxEnvironmentBytes = 64 << 10;
constexpr std::size_t maxChoicesNamed = 12;

Error malformed(std::string_view reason)
{
    return invalidArgument(concat("It is not a valid container image: ", reason, '.'), "Check where it comes from.");
}

Result<Json> parse(std::string_view text, std::string_view what)
{
    Result<Json> json = Json::parse(text);
    return json ? std::move(json) : malformed(concat(what, " is not JSON"));
}

std::string someOf(const std::set<std::string> &choices)
{
    std::vector<std::string> shown;
    for (const std::string &choice : choices) {
        if (shown.size() < maxChoicesNamed)
            shown.push_back(oneLine(choice, 80));
    }
    return shown.empty() ? "nothing" : join(shown, ", ") + (choices.size() > shown.size() ? " and more" : "");
}

Result<Blob> blobOf(const Json &descriptor)
{
    const std::string &digest = descriptor["digest"].toString();
    if (!isDigest(digest) || !descriptor["size"].isInteger() || descriptor["size"].toInteger() < 0)
        return malformed(concat("the digest ", inQuotes(digest), " or its size is malformed"));
    // They would make the host call any address that the image names.
    if (!descriptor["urls"].items().empty())
        return malformed("it has layers that are kept elsewhere, as Windows images do");
    return Blob{digest, descriptor["size"].toInteger()};
}

Error wrongPlatform(const std::set<std::string> &offered, std::string_view architecture)
{
    return invalidArgument(
        concat("The image is for ", someOf(offered), ", and this machine is linux/", architecture, '.'),
        concat("Use one that was built with --platform linux/", architecture, '.'));
}

// The plain variant runs on every processor of its kind, so it comes before the others.
Result<Blob> choosePlatform(const std::vector<Json> &descriptors, std::string_view architecture)
{
    const Json *best = nullptr;
    int bestRank = 0;
    std::set<std::string> offered;
    for (const Json &descriptor : descriptors) {
        const Json &platform = descriptor["platform"];
        const std::string &variant = platform["variant"].toString();
        const std::string name = concat(platform["os"].toString(), '/', platform["architecture"].toString());
        int rank = platform.isNull() ? 1 : 0;
        if (name == concat("linux/", architecture))
            rank = variant.empty() || variant == "v1" || variant == "v8" ? 3 : 2;
        if (rank > bestRank)
            best = &descriptor, bestRank = rank;
        if (name != "unknown/unknown") // attestations
            offered.insert(name);
    }
    return best ? blobOf(*best) : wrongPlatform(offered, architecture);
}

Result<Manifest> manifestOf(const Json &document)
{
    if (document["schemaVersion"].toInteger() != 2)
        return malformed("its manifest is not of version 2");
    if (const std::string &type = document["config"]["mediaType"].toString();
        !type.empty() && !type.ends_with("image.config.v1+json") && !type.ends_with("container.image.v1+json"))
        return malformed(concat("it is an artifact of the type ", inQuotes(type)));
    Manifest manifest{TRY(blobOf(document["config"]))};
    for (const Json &layer : document["layers"].items()) {
        if (layer["mediaType"].toString().ends_with("+encrypted"))
            return malformed("its layers are encrypted");
        manifest.layers.push_back(TRY(blobOf(layer)));
    }
    if (manifest.layers.size() > maxLayers)
        return malformed(concat("it has more than ", maxLayers, " layers"));
    return manifest;
}

// Docker names a file after its digest, except the layers of its older archives.
Blob blobAt(const std::string &path)
{
    std::string_view stem = std::string_view(path).substr(path.rfind('/') + 1);
    stem.remove_suffix(stem.ends_with(".json") ? 5 : 0);
    const std::string digest = stem.starts_with("sha256:") ? std::string(stem) : concat("sha256:", stem);
    return {isDigest(digest) ? digest : "", std::nullopt, path.empty() ? "?" : path};
}

Result<Manifest> dockerManifestOf(const Json &entry)
{
    Manifest manifest{blobAt(entry["Config"].toString())};
    for (const Json &layer : entry["Layers"].items())
        manifest.layers.push_back(blobAt(layer.toString()));
    if (manifest.layers.size() > maxLayers)
        return malformed(concat("it has more than ", maxLayers, " layers"));
    return manifest;
}

std::vector<std::string> namesOf(const Json &entry)
{
    std::vector<std::string> names;
    for (const Json &name : entry["RepoTags"].items())
        names.push_back(name.toString());
    for (const char *key : {"io.containerd.image.name", "org.opencontainers.image.ref.name"}) {
        if (const std::string &name = entry["annotations"][key].toString(); !name.empty())
            names.push_back(name);
    }
    return names;
}

bool answersTo(const std::string &name, const std::string &tag)
{
    return tag.empty() || name == tag || imageName(name).valueOr(name) == imageName(tag).valueOr(tag);
}

} // namespace

std::string_view ownArchitecture()
{
#if defined(__x86_64__)
    return "amd64";
#elif defined(__aarch64__)
    return "arm64";
#elif defined(__riscv)
    return "riscv64";
#else
#error "Name this architecture as the OCI image specification does."
#endif
}

Result<void> requireDigest(std::string_view subject, const std::string &expected, const std::string &found)
{
    if (expected == found)
        return {};
    return invalidArgument(
        concat(subject, " does not match its digest: it should be ", expected, " but is ", found, '.'),
        "It is damaged or was tampered with. Make or download it again.");
}

Result<std::pair<Manifest, std::string>> resolveManifest(const Blob &start, const Fetch &fetch,
                                                         std::string_view architecture)
{
    Blob blob = start;
    for (int depth = 0; depth < maxIndexDepth; ++depth) {
        const std::string text = TRY(fetch(blob));
        TRY(requireDigest("The manifest", blob.digest, digestOf(text, blob.digest)));
        const Json document = TRY(parse(text, "its manifest"));
        if (!document["manifests"].isArray())
            return std::pair(TRY(manifestOf(document)), blob.digest);
        blob = TRY(choosePlatform(document["manifests"].items(), architecture));
    }
    return malformed("its indexes are nested too deeply");
}

Result<ImageConfig> readConfig(std::string_view text, std::size_t layerCount, std::string_view architecture)
{
    const Json document = TRY(parse(text, "its configuration"));
    const std::string &system = document["os"].toString();
    const std::string &machine = document["architecture"].toString();
    if ((!system.empty() && system != "linux") || (!machine.empty() && machine != architecture))
        return wrongPlatform({concat(system, '/', machine)}, architecture);

    ImageConfig config;
    for (const Json &id : document["rootfs"]["diff_ids"].items())
        config.diffIds.push_back(id.toString());
    if (config.diffIds.size() != layerCount || !std::all_of(config.diffIds.begin(), config.diffIds.end(), isDigest))
        return malformed("its configuration does not give a digest for each layer");

    std::size_t bytes = 0;
    for (const Json &item : document["config"]["Env"].items()) {
        const std::string &variable = item.toString();
        const std::size_t equals = variable.find('=');
        if ((bytes += variable.size() + 1) > maxEnvironmentBytes || variable.find('\0') != std::string::npos)
            return malformed(concat("its ENV holds a NUL, or more than ", maxEnvironmentBytes >> 10U, " KiB"));
        if (equals == 0 || equals == std::string::npos)
            continue;
        const std::string name = variable.substr(0, equals);
        std::erase_if(config.environment, [&name](const auto &earlier) { return earlier.first == name; });
        config.environment.emplace_back(name, variable.substr(equals + 1));
    }
    return config;
}

Result<ArchivedImage> chooseImage(std::string_view ociIndex, std::string_view dockerList, const std::string &tag,
                                  std::string_view architecture)
{
    std::vector<Json> entries =
        ociIndex.empty() ? std::vector<Json>() : TRY(parse(ociIndex, "index.json"))["manifests"].items();
    const bool isOci = !entries.empty();
    if (!isOci && !dockerList.empty())
        entries = TRY(parse(dockerList, "manifest.json")).items();
    if (entries.empty())
        return malformed("neither an index.json nor a manifest.json lists one");

    ArchivedImage image;
    std::set<std::string> everyName;
    std::set<std::string> chosenNames;
    std::set<std::string> chosenIds;
    std::vector<Json> chosen;
    for (const Json &entry : entries) {
        const std::vector<std::string> names = namesOf(entry);
        everyName.insert(names.begin(), names.end());
        const auto match =
            std::find_if(names.begin(), names.end(), [&](const auto &one) { return answersTo(one, tag); });
        if (match == names.end() && !tag.empty())
            continue;
        chosen.push_back(entry);
        chosenIds.insert(entry[isOci ? "digest" : "Config"].toString());
        chosenNames.insert(match == names.end() ? "" : *match);
        if (match != names.end() && image.name.empty())
            image.name = match->find_first_of("/:") == std::string::npos ? names.front() : *match;
    }
    if (image.name.find_first_of("/:") == std::string::npos)
        image.name.clear();
    const auto hasPlatform = [](const Json &entry) { return !entry["platform"].isNull(); };
    const bool arePlatforms = chosenNames.size() == 1 && std::all_of(chosen.begin(), chosen.end(), hasPlatform);
    if (chosenIds.size() != 1 && !arePlatforms) {
        return invalidArgument(chosen.empty() ? concat("The archive has no image ", inQuotes(tag), '.')
                                              : concat("The archive holds ", chosenIds.size(), " images."),
                               concat("Choose one with --tag. It has: ", someOf(everyName), '.'));
    }
    if (isOci)
        image.start = TRY(choosePlatform(chosen, architecture));
    else
        image.manifest = TRY(dockerManifestOf(chosen.front()));
    return image;
}

} // namespace vitrine
