#include "screend/key_names.h"

#include "core/text.h"

#include <algorithm>
#include <xkbcommon/xkbcommon.h>

namespace vitrine::screend {
namespace {

constexpr std::size_t maxKeysInChord = 6;

// What people and browsers call the keys that X names otherwise.
constexpr std::pair<std::string_view, Keysym> aliases[] = {
    {"ctrl", XKB_KEY_Control_L}, {"control", XKB_KEY_Control_L}, {"shift", XKB_KEY_Shift_L},
    {"alt", XKB_KEY_Alt_L},      {"super", XKB_KEY_Super_L},     {"meta", XKB_KEY_Super_L},
    {"cmd", XKB_KEY_Super_L},    {"win", XKB_KEY_Super_L},       {"enter", XKB_KEY_Return},
    {"esc", XKB_KEY_Escape},     {"del", XKB_KEY_Delete},        {"pageup", XKB_KEY_Prior},
    {"pagedown", XKB_KEY_Next},  {"arrowup", XKB_KEY_Up},        {"arrowdown", XKB_KEY_Down},
    {"arrowleft", XKB_KEY_Left}, {"arrowright", XKB_KEY_Right},  {"capslock", XKB_KEY_Caps_Lock}};

Result<Keysym> keysymOfCharacter(char32_t character)
{
    constexpr Keysym unicodeBase = 0x1000000;
    if (character == '\n' || character == '\r')
        return XKB_KEY_Return;
    if (character == '\t')
        return XKB_KEY_Tab;
    if (character < ' ' || (character >= 0x7F && character < 0xA0))
        return invalidArgument(concat("The control character ", int(character), " cannot be typed."),
                               "Press a key instead, such as BackSpace, Escape or ctrl+c.");
    return Keysym(character < 0x100 ? character : unicodeBase + character);
}

Result<Keysym> keysymOfName(std::string_view name, bool isWithOthers)
{
    std::string lower(name);
    std::transform(lower.begin(), lower.end(), lower.begin(),
                   [](char letter) { return letter >= 'A' && letter <= 'Z' ? char(letter - 'A' + 'a') : letter; });
    // ctrl+L is how the key is labelled, and does not ask for Shift.
    if (!name.empty() && utf8CharacterLength(name) == name.size())
        return keysymOfCharacter(codePoints(isWithOthers ? lower : name)[0]);
    for (const auto &[alias, keysym] : aliases) {
        if (alias == lower)
            return keysym;
    }
    for (const xkb_keysym_flags flags : {XKB_KEYSYM_NO_FLAGS, XKB_KEYSYM_CASE_INSENSITIVE}) {
        const Keysym keysym = xkb_keysym_from_name(std::string(name).c_str(), flags);
        if (keysym != XKB_KEY_NoSymbol && !lower.starts_with("0x"))
            return keysym;
    }
    return invalidArgument(concat("There is no key ", inQuotes(name), "."),
                           "Use a character or a name such as Enter, Tab, Escape, BackSpace, Delete, Up, PageDown or "
                           "F5, after ctrl+, shift+, alt+ or super+ if need be. For text, use type.");
}

} // namespace

std::u32string codePoints(std::string_view text)
{
    std::u32string points;
    while (!text.empty()) {
        const std::size_t length = utf8CharacterLength(text);
        char32_t point = length == 0 ? U'\uFFFD' : std::uint8_t(text[0]) & (length == 1 ? 0x7FU : 0x7FU >> length);
        for (std::size_t index = 1; index < length; ++index)
            point = point << 6U | (std::uint8_t(text[index]) & 0x3FU);
        points += point;
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return points;
}

Result<std::vector<Keysym>> keysymsOfText(std::string_view text)
{
    std::vector<Keysym> keysyms;
    char32_t previous = 0;
    for (const char32_t character : codePoints(text)) {
        if (std::exchange(previous, character) != '\r' || character != '\n')
            keysyms.push_back(TRY(keysymOfCharacter(character)));
    }
    return keysyms;
}

Result<std::vector<Keysym>> keysymsOfChord(std::string_view chord)
{
    std::vector<Keysym> keysyms;
    for (std::size_t start = 0; start <= chord.size();) {
        const std::size_t end = std::min(chord.find('+', start + 1), chord.size()); // a name may itself be "+"
        const std::string_view name = chord.substr(start, end - start);
        keysyms.push_back(TRY(keysymOfName(name.size() > 1 ? trimmed(name) : name, start > 0)));
        start = end + 1;
    }
    if (keysyms.size() > maxKeysInChord)
        return invalidArgument(concat("At most ", maxKeysInChord, " keys can be held at once."), "For text, use type.");
    return keysyms;
}

} // namespace vitrine::screend
