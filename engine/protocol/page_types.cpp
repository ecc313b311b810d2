#include "protocol/page_types.h"

namespace vitrine {

void PageOptions::describe(Fields &f)
{
    f.add("url", url, "The page to open; for tab, a part of the tab's address.").maxBytes(64 << 10).omitEmpty();
    f.add("width", width, "Of the viewport. A tab keeps it until width: 0.").range(0, maxPageWidth);
    f.add("height", height).range(1, maxViewportHeight);
    f.add("fullPage", fullPage).omitEmpty();
    f.add("waitFor", waitFor, "A CSS selector, or text=Some words, to wait for.").maxBytes(4096).omitEmpty();
    f.add("stableMs", stableMs, "Wait until the page is still this long.").range(0, 10000).omitEmpty();
}

} // namespace vitrine
