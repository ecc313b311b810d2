#include "images/build_order.h"

namespace vitrine {

EnumNames enumNames(BuildAction)
{
    static constexpr std::string_view names[] = {"bootstrap", "download", "unpack",  "inspect",
                                                 "import",    "stage",    "flatten", "emptyTrash"};
    return names;
}

void RegistryAccess::describe(Fields &f)
{
    f.add("username", username);
    f.add("password", password);
    f.add("insecure", insecure);
    f.add("proxy", proxy);
    f.add("certificates", certificates);
}

void BuildOrder::describe(Fields &f)
{
    f.add("store", store).required();
    f.add("name", name);
    f.add("mirror", mirror);
    f.add("force", force);
    f.add("action", action);
    f.add("version", version);
    f.add("registry", registry);
    f.add("tag", tag);
    f.add("trees", trees);
    f.add("maxBytes", maxBytes);
    f.add("reserveBytes", reserveBytes);
}

} // namespace vitrine
