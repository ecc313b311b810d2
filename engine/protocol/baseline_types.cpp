#include "protocol/baseline_types.h"

namespace vitrine {

void TestCounts::describe(Fields &f)
{
    f.add("onlyMine", onlyMine);
    f.add("alreadyFailing", alreadyFailing);
    f.add("fixedByMine", fixedByMine);
    f.add("unconfirmed", unconfirmed).omitEmpty();
}

void TestVerdict::describe(Fields &f)
{
    f.add("summary", summary);
    f.add("counts", counts);
    f.add("conclusive", conclusive);
}

void BaselineReport::describe(Fields &f)
{
    f.add("summary", summary).omitEmpty();
    f.add("counts", counts);
    f.add("conclusive", conclusive);
    f.add("onlyMine", onlyMine);
    f.add("alreadyFailing", alreadyFailing);
    f.add("fixedByMine", fixedByMine);
    f.add("unconfirmed", unconfirmed).omitEmpty();
    f.add("baselineExitCode", baselineExitCode);
    f.add("mineLog", mineLog).omitEmpty();
    f.add("baselineLog", baselineLog).omitEmpty();
}

} // namespace vitrine
