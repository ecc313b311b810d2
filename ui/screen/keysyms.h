// Translates Qt's key events into the X keysyms that RFB carries.
#pragma once

#include <QtGlobal>

class QKeyEvent;

namespace vitrine::ui {

// Zero for a key that has none.
quint32 keysymOf(const QKeyEvent &event);

} // namespace vitrine::ui
