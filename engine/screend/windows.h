// The box's windows, as the X server sees them.
#pragma once

#include "screend/image.h"
#include "screend/x_connection.h"

namespace vitrine::screend {

// How many top-level windows show on a screen of this size.
int countWindows(XConnection &x, Size screen);

} // namespace vitrine::screend
