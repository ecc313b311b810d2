#include "mkimage/unpacking.h"

#include "core/files.h"
#include "core/text.h"
#include "mkimage/archive_members.h"
#include "mkimage/layer.h"
#include "mkimage/manifests.h"

#include <algorithm>
#include <sys/stat.h>

namespace vitrine {
namespace {

using OpenBlob = std::function<Result<UniqueFd>(const Blob &)>;

constexpr int percentWhenRead = 25;       // for an archive
constexpr int percentWhenDownloaded = 60; // for a pull
constexpr int percentWhenUnpacked = 95;

// Turns bytes into a span of percents, and passes on each change.
class Meter
{
public:
    Meter(const Progress &progress, int from, int to, std::int64_t totalBytes)
        : m_progress(progress)
        , m_from(from)
        , m_to(to)
        , m_total(std::max<std::int64_t>(totalBytes, 1))
    {}

    void show(std::int64_t bytes, const std::string &phase)
    {
        const std::pair now(m_from + int((m_to - m_from) * std::min(bytes, m_total) / m_total), phase);
        if (std::exchange(m_shown, now) != now)
            m_progress(now.first, phase);
    }

private:
    const Progress &m_progress;
    int m_from;
    int m_to;
    std::int64_t m_total;
    std::pair<int, std::string> m_shown;
};

std::int64_t sizeOf(int file)
{
    struct stat status = {};
    return fstat(file, &status) == 0 ? status.st_size : 0;
}

Result<void> verify(int file, const Blob &blob, const std::string &subject)
{
    if (blob.digest.empty())
        return {};
    Digester digester(blob.digest);
    std::string block(1 << 20, '\0');
    for (off_t offset = 0;;) {
        const ssize_t count = pread(file, block.data(), block.size(), offset);
        TRY(checked(count, "read the image"));
        if (count == 0)
            return requireDigest(subject, blob.digest, digester.finish());
        digester.add({block.data(), std::size_t(count)});
        offset += count;
    }
}

Result<StringMap> unpackImage(const Manifest &manifest, const OpenBlob &openBlob, const BuildOrder &order,
                              int fromPercent, const Progress &progress)
{
    const UniqueFd configFile = TRY(openBlob(manifest.config));
    TRY(verify(configFile.get(), manifest.config, "The image's configuration"));
    const ImageConfig config =
        TRY(readConfig(TRY(readAll(configFile.get(), maxDocumentBytes)), manifest.layers.size(), ownArchitecture()));
    std::int64_t total = 0;
    for (const Blob &layer : manifest.layers)
        total += sizeOf(TRY(openBlob(layer)).get());

    const ImageRoot root = TRY(ImageRoot::at(confinedRoot));
    Allowance allowance(order.maxBytes, order.reserveBytes, confinedRoot);
    Meter meter(progress, fromPercent, percentWhenUnpacked, total);
    std::int64_t before = 0;
    for (std::size_t i = 0; i < manifest.layers.size(); ++i) {
        const std::string subject = concat("Layer ", i + 1);
        const std::string phase = concat("Unpacking layer ", i + 1, " of ", manifest.layers.size());
        const UniqueFd file = TRY(openBlob(manifest.layers[i]));
        meter.show(before, phase);
        TRY(verify(file.get(), manifest.layers[i], subject));
        const std::unique_ptr<TarReader> tar = TRY(TarReader::open(file.get(), subject, allowance, config.diffIds[i]));
        TRY(applyLayer(*tar, root, {.advanced = [&] { meter.show(before + tar->position(), phase); }}));
        TRY(requireDigest(subject, config.diffIds[i], TRY(tar->finish())));
        before += sizeOf(file.get());
    }
    furnish(root);
    return config.environment;
}

Result<std::unique_ptr<TarReader>> openArchive(Allowance &allowance)
{
    return TarReader::open(BuildOrder::archiveFd, "The archive", allowance);
}

Result<bool> isPlainRoot(const BuildOrder &order)
{
    Allowance allowance(order.maxBytes);
    return ArchiveMembers::isPlainRoot(*TRY(openArchive(allowance)));
}

// No digest vouches for such an archive, so its end is checked instead.
Result<void> applyArchive(const ImageRoot &root, Allowance allowance, bool isRecipe, const Progress &progress)
{
    const std::unique_ptr<TarReader> tar = TRY(openArchive(allowance));
    Meter meter(progress, 0, percentWhenUnpacked, sizeOf(BuildOrder::archiveFd));
    TRY(applyLayer(*tar, root, {isRecipe, [&] { meter.show(tar->position(), "Unpacking"); }}));
    TRY(tar->finish());
    return tar->endsWithZeros() ? Result<void>() : tar->damaged("it ends too early");
}

} // namespace

Result<StringMap> unpackDownload(const BuildOrder &order, const Progress &progress)
{
    const OpenBlob openBlob = [](const Blob &blob) {
        return openFile(concat(confinedIncoming, '/', hexOf(blob.digest)), O_RDONLY);
    };
    // The download has checked this file against the digest in the registry's index.
    const std::string text = TRY(readFile(concat(confinedIncoming, "/manifest.json")));
    const Fetch fetch = [&text](const Blob &) { return Result<std::string>(text); };
    const Manifest manifest = TRY(resolveManifest({digestOf(text)}, fetch, ownArchitecture())).first;
    return unpackImage(manifest, openBlob, order, percentWhenDownloaded, progress);
}

Result<StringMap> unpackArchive(const BuildOrder &order, const Progress &progress)
{
    if (TRY(isPlainRoot(order))) {
        const ImageRoot root = TRY(ImageRoot::at(confinedRoot));
        TRY(applyArchive(root, {order.maxBytes, order.reserveBytes, confinedRoot}, false, progress));
        furnish(root);
        return StringMap();
    }
    Allowance allowance(order.maxBytes, order.reserveBytes, confinedIncoming);
    const std::unique_ptr<TarReader> tar = TRY(openArchive(allowance));
    Meter meter(progress, 0, percentWhenRead, sizeOf(BuildOrder::archiveFd));
    const ArchiveMembers members =
        TRY(ArchiveMembers::read(*tar, confinedIncoming, [&] { meter.show(tar->position(), "Reading the archive"); }));

    const OpenBlob openBlob = [&members](const Blob &blob) {
        std::string inLayout = "blobs/" + blob.digest;
        std::replace(inLayout.begin(), inLayout.end(), ':', '/');
        return members.open(blob.path.empty() ? inLayout : blob.path);
    };
    const Fetch fetch = [&openBlob](const Blob &blob) -> Result<std::string> {
        return readAll(TRY(openBlob(blob)).get(), maxDocumentBytes);
    };
    ArchivedImage image = TRY(chooseImage(members.ociIndex, members.dockerList, order.tag, ownArchitecture()));
    if (!image.manifest)
        image.manifest = TRY(resolveManifest(image.start, fetch, ownArchitecture())).first;
    return unpackImage(*image.manifest, openBlob, order, percentWhenRead, progress);
}

Result<std::string> nameInArchive(const BuildOrder &order)
{
    if (TRY(isPlainRoot(order)))
        return std::string();
    Allowance allowance(order.maxBytes);
    const ArchiveMembers members = TRY(ArchiveMembers::read(*TRY(openArchive(allowance)), {}, [] {}));
    return TRY(chooseImage(members.ociIndex, members.dockerList, order.tag, ownArchitecture())).name.substr(0, 1024);
}

Result<std::vector<std::string>> unpackRecipe(const BuildOrder &order)
{
    const ImageRoot root = TRY(ImageRoot::at("/"));
    TRY(removeTree(recipeFolder));
    TRY(root.makeFolders(recipeFolder));
    TRY(applyArchive(root, {order.maxBytes, order.reserveBytes, "/"}, true, [](int, const std::string &) {}));

    const Result<UniqueFd> script = root.open(concat(recipeFolder, '/', recipeScript), O_RDONLY | O_NONBLOCK);
    if (!script)
        return std::vector<std::string>();
    if (std::string start(2, '\0'); pread(script->get(), start.data(), start.size(), 0) != 2 || start != "#!")
        return std::vector<std::string>{root.has("bin/bash") ? "/bin/bash" : "/bin/sh", "-e", recipeScript};
    TRY(checked(fchmod(script->get(), 0755), "make the script executable"));
    return std::vector{concat("./", recipeScript)};
}

} // namespace vitrine
