#include "mkimage/download.h"

#include "core/files.h"
#include "core/text.h"
#include "images/digest.h"
#include "layers/tree_size.h"
#include "mkimage/manifests.h"
#include "mkimage/skopeo.h"

#include <algorithm>

namespace vitrine {
namespace {

constexpr int firstPercent = 2;
constexpr int lastPercent = 60;
constexpr std::chrono::minutes maxSilence = 5min;
constexpr std::int64_t slackBytes = 16 << 20; // the manifest, and the last block of each file

Result<std::int64_t> downloadSize(const Manifest &manifest, const BuildOrder &order)
{
    std::vector<Blob> blobs = manifest.layers;
    blobs.push_back(manifest.config);
    std::int64_t total = 0;
    for (const Blob &blob : blobs) {
        if (blob.size.value_or(0) > order.maxBytes - total) {
            return Error{ErrorCode::TooLarge,
                         concat("The image is larger than ", order.maxBytes >> 20U, " MiB (maxImageMb)."),
                         "Raise that setting, or use a smaller image."};
        }
        total += blob.size.value_or(0);
    }
    return total;
}

// skopeo reports progress only to a terminal, so its folder is measured instead.
class DownloadWatch
{
public:
    DownloadWatch(const BuildOrder &order, const ImageFolder &folder, std::int64_t totalBytes)
        : m_order(order)
        , m_folder(folder)
        , m_total(std::max<std::int64_t>(totalBytes, 1))
    {}

    Result<void> operator()()
    {
        const std::int64_t bytes = measureTree(m_folder.incoming(m_order.version.id)).bytes;
        if (bytes > m_total + slackBytes)
            return invalidArgument("The registry sends more than the image's manifest says.", "Check that registry.");
        TRY(TRY(DiskSpace::of(m_folder.path())).requireRoom(m_order.reserveBytes));
        if (std::exchange(m_bytes, bytes) != bytes) {
            m_lastChange = Clock().steady();
            const std::int64_t done = std::min(bytes, m_total);
            (void)m_folder.writeStatus({firstPercent + int((lastPercent - firstPercent) * done / m_total),
                                        concat("Downloading: ", done >> 20U, " of ", m_total >> 20U, " MiB")});
        } else if (Clock().steady() - m_lastChange > maxSilence) {
            return Error{ErrorCode::Unavailable,
                         concat("The registry has sent nothing for ", maxSilence.count(), " minutes."),
                         "Try again later."};
        }
        return {};
    }

private:
    const BuildOrder &m_order;
    const ImageFolder &m_folder;
    std::int64_t m_total;
    std::int64_t m_bytes = -1;
    decltype(Clock().steady()) m_lastChange{};
};

} // namespace

Result<Json> downloadImage(const BuildOrder &order, const ImageFolder &folder)
{
    const ImageReference reference = TRY(ImageReference::parse(order.version.source));
    const std::string certificates = folder.versionFolder(order.version.id) + "/certificates";
    const Skopeo skopeo = TRY(Skopeo::open(reference, order.registry, certificates));
    (void)folder.writeStatus({1, "Asking " + reference.registry});

    // From here on everything goes by digest, so a tag that moves meanwhile cannot mix two images.
    const std::string top = TRY(skopeo.manifest(reference.digest));
    const std::string digest = reference.digest.empty() ? digestOf(top) : reference.digest;
    const std::optional<ImageVersion> current = folder.current();
    if (!order.force && current && current->kind == ImageKind::Pulled && current->digest == digest
        && current->source == order.version.source)
        return Json::object({{"digest", digest}, {"isCurrent", true}});

    const Fetch fetch = [&](const Blob &blob) { return blob.digest == digest ? top : skopeo.manifest(blob.digest); };
    const auto [manifest, platformDigest] = TRY(resolveManifest({digest}, fetch, ownArchitecture()));
    const std::int64_t total = TRY(downloadSize(manifest, order));
    TRY(TRY(DiskSpace::of(folder.path())).requireRoom(order.reserveBytes, total));

    const std::string incoming = folder.incoming(order.version.id);
    TRY(makeFolders(incoming, 0755));
    DownloadWatch watch(order, folder, total);
    TRY(watch());
    TRY(skopeo.copy(platformDigest, incoming, watch));
    TRY(requireDigest("The manifest", platformDigest,
                      digestOf(TRY(readFile(incoming + "/manifest.json")), platformDigest)));
    TRY(removeTree(certificates));
    return Json::object({{"digest", digest}});
}

} // namespace vitrine
