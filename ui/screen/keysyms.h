// Translates Qt's key events into the X keysyms that RFB carries.
#pragma once

#include <QString>

class QKeyEvent;

namespace vitrine::ui {

// One of the two, or neither for a key that is not the box's business.
struct KeyMeaning
{
    quint32 keysym = 0;
    QString text; // a character that the box's US keyboard has no key for
};

KeyMeaning meaningOf(const QKeyEvent &event);
bool isShift(quint32 keysym);

} // namespace vitrine::ui
