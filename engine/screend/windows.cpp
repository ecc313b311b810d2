#include "screend/windows.h"

#include "core/text.h"
#include "protocol/screend_messages.h"

#include <algorithm>
#include <cstring>

namespace vitrine::screend {
namespace {

constexpr std::size_t maxListed = 50;
constexpr std::size_t titleCharacters = 200;

std::optional<WindowInfo> describeWindow(XConnection &x, xcb_window_t window)
{
    const auto attributes = x.await(xcb_get_window_attributes_reply, xcb_get_window_attributes(x.get(), window));
    const auto geometry = x.await(xcb_get_geometry_reply, xcb_get_geometry(x.get(), window));
    const auto place =
        x.await(xcb_translate_coordinates_reply, xcb_translate_coordinates(x.get(), window, x.root(), 0, 0));
    if (!attributes || !geometry || !place || attributes->map_state != XCB_MAP_STATE_VIEWABLE)
        return std::nullopt;
    const auto textOf = [&](xcb_atom_t name) { return x.property(window, name, 4 * titleCharacters).text(); };
    std::string title = textOf(x.atom("_NET_WM_NAME"));
    if (title.empty())
        title = textOf(XCB_ATOM_WM_NAME);
    const std::string names = textOf(XCB_ATOM_WM_CLASS); // of the instance, then of the class
    const std::vector<std::string_view> classes = split(names, '\0');
    return WindowInfo{{place->dst_x, place->dst_y},
                      concat(window),
                      oneLine(title, titleCharacters),
                      oneLine(classes.empty() ? "" : classes.back(), titleCharacters),
                      geometry->width,
                      geometry->height};
}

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

std::vector<xcb_window_t> windowsIn(XConnection &x, std::string_view property)
{
    constexpr std::size_t maxWindows = 4096;
    return x.property(x.root(), x.atom(property), maxWindows * sizeof(xcb_window_t)).numbers();
}

std::vector<WindowInfo> listWindows(XConnection &x, Size screen)
{
    const std::vector<xcb_window_t> stack = windowsIn(x, "_NET_CLIENT_LIST_STACKING");
    const std::vector<xcb_window_t> active = windowsIn(x, "_NET_ACTIVE_WINDOW");
    std::vector<WindowInfo> windows;
    for (auto window = stack.rbegin(); window != stack.rend() && windows.size() < maxListed; ++window) {
        std::optional<WindowInfo> info = describeWindow(x, *window);
        if (!info || visibleArea(*info, screen).isEmpty())
            continue;
        info->active = !active.empty() && active[0] == *window;
        windows.push_back(std::move(*info));
    }
    return windows;
}

Result<WindowInfo> chooseWindow(const std::vector<WindowInfo> &windows, const std::string &wanted)
{
    if (windows.empty())
        return noWindow();
    for (const WindowInfo &window : windows) {
        if (wanted.empty() ? window.active : window.id == wanted)
            return window;
    }
    std::vector<std::string> known;
    for (const WindowInfo &window : windows) {
        if (strcasestr(window.title.c_str(), wanted.c_str()) || strcasestr(window.program.c_str(), wanted.c_str()))
            return window;
        known.push_back(concat(window.id, ' ', inQuotes(window.title)));
    }
    return Error{ErrorCode::NotFound, concat("No window on the screen matches ", inQuotes(wanted), "."),
                 concat("These are there: ", join(known, ", "), ".")};
}

Rect visibleArea(const WindowInfo &window, Size screen)
{
    const int left = std::max(window.x, 0);
    const int top = std::max(window.y, 0);
    return {left, top, std::max(0, std::min(window.x + window.width, screen.width) - left),
            std::max(0, std::min(window.y + window.height, screen.height) - top)};
}

} // namespace vitrine::screend
