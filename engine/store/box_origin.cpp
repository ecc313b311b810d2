#include "store/box_origin.h"

namespace vitrine {

void Layer::describe(Fields &f)
{
    f.add("id", id).required();
    f.add("bytes", bytes);
}

void BoxOrigin::describe(Fields &f)
{
    f.add("imageVersion", imageVersion);
    f.add("layers", layers).omitEmpty();
    f.add("workBytes", workBytes).omitEmpty();
    f.add("snapshot", snapshot).omitEmpty();
}

} // namespace vitrine
