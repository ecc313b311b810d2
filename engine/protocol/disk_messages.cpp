#include "protocol/disk_messages.h"

namespace vitrine {

void keeper::SavedBox::describe(Fields &f)
{
    f.add("rootBytes", rootBytes);
    f.add("workBytes", workBytes);
    f.add("wasFrozen", wasFrozen);
    f.add("hasReflinks", hasReflinks);
}

void keeper::SaveBox::describe(Fields &f)
{
    AboutBox::describe(f);
    f.add("snapshot", snapshot).required();
    f.add("mergedLayers", mergedLayers).range(0, 500);
    f.add("isDurable", isDurable);
}

void keeper::SweepSnapshots::describe(Fields &f)
{
    f.add("keepWhole", keepWhole).required();
    f.add("keepLayer", keepLayer).required();
}

void keeper::BoxDisk::describe(Fields &f)
{
    AboutBox::describe(f);
    f.add("bytes", bytes);
    f.add("isOver", isOver);
    f.add("isLocked", isLocked);
}

void keeper::DiskNews::describe(Fields &f)
{
    f.add("hostIsLow", hostIsLow);
    f.add("troubled", troubled);
    f.add("boxBytes", boxBytes);
}

void keeper::WatchDisk::describe(Fields &f)
{
    f.add("reserveBytes", reserveBytes);
}

void keeper::CheckDisk::describe(Fields &f)
{
    AboutBox::describe(f);
    f.add("moreBytes", moreBytes);
    f.add("isToShow", isToShow);
}

void boxd::StopWriters::describe(Fields &f)
{
    f.add("pids", pids);
}

} // namespace vitrine
