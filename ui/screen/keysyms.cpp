#include "ui/screen/keysyms.h"

#include <QKeyEvent>

#include <algorithm>
#include <string_view>

#include <rfb/keysym.h>

namespace vitrine::ui {
namespace {

constexpr quint32 unicodeKeysyms = 0x01000000;

constexpr std::pair<Qt::Key, quint32> namedKeys[] = {
    {Qt::Key_Return, XK_Return},
    {Qt::Key_Enter, XK_KP_Enter},
    {Qt::Key_Backspace, XK_BackSpace},
    {Qt::Key_Escape, XK_Escape},
    {Qt::Key_Delete, XK_Delete},
    {Qt::Key_Insert, XK_Insert},
    {Qt::Key_Home, XK_Home},
    {Qt::Key_End, XK_End},
    {Qt::Key_PageUp, XK_Page_Up},
    {Qt::Key_PageDown, XK_Page_Down},
    {Qt::Key_Left, XK_Left},
    {Qt::Key_Right, XK_Right},
    {Qt::Key_Up, XK_Up},
    {Qt::Key_Down, XK_Down},
    {Qt::Key_Shift, XK_Shift_L},
    {Qt::Key_Control, XK_Control_L},
    {Qt::Key_Alt, XK_Alt_L},
    {Qt::Key_Meta, XK_Super_L},
};

// The person's layout has been applied to each key already, so the keys that choose within it stay here.
constexpr quint32 isoLevel5Shift = 0xfe11;
constexpr quint32 layoutKeys[] = {XK_Caps_Lock,      XK_Shift_Lock,       XK_Num_Lock,
                                  XK_Mode_switch,    XK_ISO_Level3_Shift, XK_ISO_Level3_Latch,
                                  XK_ISO_Next_Group, XK_ISO_Prev_Group,   isoLevel5Shift};

// The rows of letters by their first key code, which is the same under X11 and Wayland.
constexpr std::pair<quint32, std::string_view> letterRows[] = {
    {24, "qwertyuiop[]"}, {38, "asdfghjkl;'"}, {52, "zxcvbnm,./"}};

// Ctrl with the key that types с in Russian is Ctrl+C.
quint32 latinKeysymOf(const QKeyEvent &event)
{
    if (event.key() > ' ' && event.key() < 0x7f)
        return QChar::toLower(char32_t(event.key()));
    for (const auto &[first, letters] : letterRows) {
        if (event.nativeScanCode() >= first && event.nativeScanCode() - first < letters.size())
            return letters[event.nativeScanCode() - first];
    }
    return 0;
}

quint32 keysymOf(const QKeyEvent &event)
{
    // Shift is sent as a key of its own, and makes this a backward tab on the other side.
    if (event.key() == Qt::Key_Tab || event.key() == Qt::Key_Backtab)
        return XK_Tab;
    // X11 and Wayland give the keysym itself, with the person's layout applied.
    if (event.nativeVirtualKey() != 0)
        return event.nativeVirtualKey();

    // Events from an on-screen keyboard or an assistive tool have only Qt's key and the text.
    for (const auto &[key, keysym] : namedKeys) {
        if (event.key() == key)
            return keysym;
    }
    if (event.key() >= Qt::Key_F1 && event.key() <= Qt::Key_F35)
        return XK_F1 + quint32(event.key() - Qt::Key_F1);
    char32_t character = event.text().toUcs4().value(0);
    if (character < ' ' && event.key() < Qt::Key_Escape) // with Ctrl, the text is a control character
        character = QChar::toLower(char32_t(event.key()));
    return character < 0x100 ? character : unicodeKeysyms | character;
}

} // namespace

KeyMeaning meaningOf(const QKeyEvent &event)
{
    const quint32 keysym = keysymOf(event);
    if (std::find(std::begin(layoutKeys), std::end(layoutKeys), keysym) != std::end(layoutKeys))
        return {};
    // ASCII, and the range of the function, modifier and dead keys.
    if ((keysym >= ' ' && keysym < 0x7f) || (keysym >= 0xfe00 && keysym <= 0xffff))
        return {keysym};
    if (event.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier))
        return {latinKeysymOf(event)};
    return {0, event.text()};
}

bool isShift(quint32 keysym)
{
    return keysym == XK_Shift_L || keysym == XK_Shift_R;
}

} // namespace vitrine::ui
