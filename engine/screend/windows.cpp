#include "screend/windows.h"

namespace vitrine::screend {
namespace {

bool overlaps(const xcb_get_geometry_reply_t &window, Size screen)
{
    const int borders = 2 * window.border_width;
    return window.x < screen.width && window.y < screen.height && window.x + window.width + borders > 0
           && window.y + window.height + borders > 0;
}

} // namespace

// A managed window is counted through the frame around it. Openbox's other windows are unmapped, take input only, or
// lie off the screen, so no property, which a box could write, has to be believed.
int countWindows(XConnection &x, Size screen)
{
    const auto tree = x.await(xcb_query_tree_reply, xcb_query_tree(x.get(), x.root()));
    if (!tree)
        return 0;
    const std::span children(xcb_query_tree_children(tree.get()), xcb_query_tree_children_length(tree.get()));
    std::vector<std::pair<xcb_get_window_attributes_cookie_t, xcb_get_geometry_cookie_t>> asked;
    asked.reserve(children.size());
    for (const xcb_window_t child : children)
        asked.emplace_back(xcb_get_window_attributes(x.get(), child), xcb_get_geometry(x.get(), child));

    int count = 0;
    for (const auto &[attributesCookie, geometryCookie] : asked) {
        const auto attributes = x.await(xcb_get_window_attributes_reply, attributesCookie);
        const auto geometry = x.await(xcb_get_geometry_reply, geometryCookie);
        if (attributes && geometry && attributes->map_state == XCB_MAP_STATE_VIEWABLE
            && attributes->_class == XCB_WINDOW_CLASS_INPUT_OUTPUT && overlaps(*geometry, screen))
            ++count;
    }
    return count;
}

} // namespace vitrine::screend
