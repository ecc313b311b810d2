#include "keeper/box_record.h"

#include "core/files.h"

#include <cstdio>

namespace vitrine::keeper {
namespace {

constexpr const char *recordFile = "/box.json";

struct StoredHierarchy : CgroupHierarchy
{
    void describe(Fields &f)
    {
        f.add("folder", folder).required();
        f.add("isV2", isV2);
        f.add("controllers", controllers);
    }
};

Json layoutToJson(const CgroupLayout &layout)
{
    Json json = Json::array();
    for (const CgroupHierarchy &hierarchy : layout)
        json.append(toJson(StoredHierarchy{hierarchy}));
    return json;
}

Result<CgroupLayout> layoutFromJson(const Json &json)
{
    const auto stored = TRY(fromJson<std::vector<StoredHierarchy>>(json));
    return CgroupLayout(stored.begin(), stored.end());
}

} // namespace

// Not synced to the disk: it describes processes, which a power cut ends too.
Result<void> BoxRecord::save(const std::string &boxFolder) const
{
    const Json json = Json::object({{"spec", toJson(spec)},
                                    {"cgroups", layoutToJson(cgroups)},
                                    {"screenCgroups", layoutToJson(screenCgroups)},
                                    {"isRemains", isRemains}});
    const std::string path = boxFolder + recordFile;
    const std::string draft = path + ".new";
    TRY(writeAll(TRY(openFile(draft, O_WRONLY | O_CREAT | O_TRUNC)).get(), json.dump()));
    return checked(rename(draft.c_str(), path.c_str()), "write " + path);
}

Result<BoxRecord> BoxRecord::load(const std::string &boxFolder)
{
    const Json json = TRY(Json::parse(TRY(readFile(boxFolder + recordFile))));
    BoxRecord record;
    record.spec = TRY(fromJson<BoxSpec>(json["spec"]));
    record.cgroups = TRY(layoutFromJson(json["cgroups"]));
    record.screenCgroups = TRY(layoutFromJson(json["screenCgroups"]));
    record.isRemains = json["isRemains"].toBool();
    return record;
}

} // namespace vitrine::keeper
