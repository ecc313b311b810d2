#include "boxes/snapshot_start.h"

#include "core/text.h"
#include "protocol/image_names.h"
#include "store/snapshot_table.h"

namespace vitrine {

Result<void> planFromSnapshot(Database &database, const StartRequest &request, BoxRow &box)
{
    if (request.snapshot.empty())
        return {};
    SnapshotRow snapshot = TRY(findSnapshot(database, request.snapshot));
    if (!request.image.empty() && imageName(request.image).valueOr("") != imageName(snapshot.image).valueOr("")) {
        return invalidArgument(
            concat("The snapshot is of the image ", inQuotes(snapshot.image), ", not ", inQuotes(request.image), "."),
            R"(Leave "image" out.)");
    }
    if (snapshot.origin.workBytes > std::int64_t{box.limits.diskMb} << 20) {
        return Error{ErrorCode::NoCapacity,
                     concat("/work takes ", (snapshot.origin.workBytes >> 20) + 1,
                            " MiB, which is more than the box's disk limit of ", box.limits.diskMb, " MiB."),
                     "Give a larger diskMb."};
    }
    box.image = std::move(snapshot.image);
    box.origin = std::move(snapshot.origin);
    return {};
}

void addSnapshotFiles(const DataFolder &folder, const BoxOrigin &origin, keeper::BoxSpec &spec)
{
    for (const Layer &layer : origin.layers)
        spec.layers.push_back(folder.snapshotLayer(layer.id));
    if (!origin.layers.empty())
        spec.workFrom = folder.snapshotWork(origin.layers[0].id);
    spec.workBytes = origin.workBytes;
}

} // namespace vitrine
