// The box's windows, as the X server sees them.
#pragma once

#include "protocol/screen_types.h"
#include "screend/image.h"
#include "screend/x_connection.h"

namespace vitrine::screend {

// How many top-level windows show on a screen of this size.
int countWindows(XConnection &x, Size screen);
// What a property of the root lists.
std::vector<xcb_window_t> windowsIn(XConnection &x, std::string_view property);
// Those that show and that the window manager looks after, which menus are not. The top one comes first.
std::vector<WindowInfo> listWindows(XConnection &x, Size screen);
// By its id, or by a part of its title or class in any case. An empty `wanted` is the active window.
Result<WindowInfo> chooseWindow(const std::vector<WindowInfo> &windows, const std::string &wanted);
// The part of it that is on the screen.
Rect visibleArea(const WindowInfo &window, Size screen);

} // namespace vitrine::screend
