#include "protocol/screend_messages.h"

namespace vitrine::screend {

void Picture::describe(Fields &f)
{
    f.add("taken", taken);
    f.add("width", width).range(0, 3840);
    f.add("height", height).range(0, 3840);
    f.add("pngBytes", pngBytes).range(0, 1 << 30);
    f.add("windows", windows);
}

void BeginStep::describe(Fields &f)
{
    f.add("step", step).required();
}

void EndStep::describe(Fields &f)
{
    f.add("step", step).required();
}

} // namespace vitrine::screend
