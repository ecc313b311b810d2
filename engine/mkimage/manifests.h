// The JSON documents of the OCI and Docker image formats. Pure functions; none trusts its input.
#pragma once

#include "core/fields.h"

namespace vitrine {

constexpr std::size_t maxDocumentBytes = 4 << 20;

struct Blob
{
    std::string digest;               // Docker's older archives give none
    std::optional<std::int64_t> size; // likewise
    std::string path;                 // in an archive; by default where an OCI layout has it
};

struct Manifest
{
    Blob config;
    std::vector<Blob> layers; // lowest first
};

struct ImageConfig
{
    StringMap environment;
    std::vector<std::string> diffIds; // the digests of the uncompressed layers
};

// One image of an archive: where its manifest is, or the manifest itself.
struct ArchivedImage
{
    std::string name; // empty if it has none that is more than a tag
    Blob start;
    std::optional<Manifest> manifest;
};

// As Go spells it: "amd64".
std::string_view ownArchitecture();

// The manifest of the image at `start`, which may be an index of platforms, and the digest of that manifest. `fetch`
// gives a document's text, which is then checked against its digest.
using Fetch = std::function<Result<std::string>(const Blob &)>;
Result<std::pair<Manifest, std::string>> resolveManifest(const Blob &start, const Fetch &fetch,
                                                         std::string_view architecture);
Result<ImageConfig> readConfig(std::string_view text, std::size_t layerCount, std::string_view architecture);
// From an archive's index.json and manifest.json, either of which may be empty. Without `tag` there has to be one
// image.
Result<ArchivedImage> chooseImage(std::string_view ociIndex, std::string_view dockerList, const std::string &tag,
                                  std::string_view architecture);

// `subject` begins a sentence.
Result<void> requireDigest(std::string_view subject, const std::string &expected, const std::string &found);

} // namespace vitrine
