#include "screend/keyboard.h"

#include <algorithm>
#include <xcb/xinput.h>
#include <xcb/xtest.h>
#include <xkbcommon/xkbcommon-keysyms.h>

namespace vitrine::screend {
namespace {

// A program looks a key up only when it gets round to the event, so the key must keep its character until then.
constexpr Millis keptFor = 750ms;
// For programs to take in a changed layout.
constexpr Millis layoutPause = 80ms;
// xdotool borrows the lowest unused key, and the VNC server takes the highest for a viewer's foreign characters.
constexpr std::size_t leftToViewers = 3;

void fake(XConnection &x, int type, int detail, int device = 0)
{
    xcb_test_fake_input(x.get(), std::uint8_t(type), std::uint8_t(detail), XCB_CURRENT_TIME, XCB_NONE, 0, 0,
                        std::uint8_t(device));
}

unsigned modifiersAndButtons(XConnection &x)
{
    const auto pointer = x.await(xcb_query_pointer_reply, xcb_query_pointer(x.get(), x.root()));
    return pointer ? pointer->mask : 0;
}

} // namespace

void Keyboard::readLayout(XConnection &x)
{
    const xcb_setup_t &setup = *xcb_get_setup(x.get());
    const int count = setup.max_keycode - setup.min_keycode + 1;
    const auto reply =
        x.await(xcb_get_keyboard_mapping_reply, xcb_get_keyboard_mapping(x.get(), setup.min_keycode, count));
    if (!reply || reply->keysyms_per_keycode < 2)
        return;
    const std::span all(xcb_get_keyboard_mapping_keysyms(reply.get()), reply->length);
    std::vector<xcb_keycode_t> unused;
    for (int index = 1; index < count; ++index) {
        const auto keysyms = all.subspan(std::size_t(index) * reply->keysyms_per_keycode, reply->keysyms_per_keycode);
        const auto code = xcb_keycode_t(setup.min_keycode + index);
        m_layout[code] = {keysyms[0], keysyms[1]};
        if (std::all_of(keysyms.begin(), keysyms.end(), [](Keysym keysym) { return keysym == XKB_KEY_NoSymbol; }))
            unused.push_back(code);
    }
    if (m_spares.empty()) {
        for (const bool isShifted : {false, true}) {
            for (std::size_t index = 0; index + leftToViewers < unused.size(); ++index)
                m_spares.push_back({{unused[index], isShifted}});
        }
    }
    const std::array<Keysym, 1> capsLock{XKB_KEY_Caps_Lock};
    if ((modifiersAndButtons(x) & XCB_MOD_MASK_LOCK) != 0 && has(capsLock))
        press(x, capsLock);
}

std::optional<Keyboard::Place> Keyboard::placeOf(Keysym keysym) const
{
    for (const auto &[code, keysyms] : m_layout) {
        if (keysyms[0] == keysym || keysyms[1] == keysym)
            return Place{code, keysyms[0] != keysym};
    }
    return std::nullopt;
}

bool Keyboard::has(std::span<const Keysym> keysyms) const
{
    return std::all_of(keysyms.begin(), keysyms.end(), [this](Keysym keysym) { return placeOf(keysym).has_value(); });
}

void Keyboard::touch(const Place &place)
{
    for (Spare &spare : m_spares) {
        if (spare.place == place)
            spare.usedAt = m_clock.steady();
    }
}

Result<Millis> Keyboard::makeRoomFor(XConnection &x, std::span<const Keysym> upcoming)
{
    if (m_spares.size() < 2 * leftToViewers)
        return Error{ErrorCode::Unavailable, "The screen's keyboard layout has no room for other characters."};
    bool isChanged = false;
    for (const Keysym keysym : upcoming) {
        if (!placeOf(keysym)) {
            const Spare &oldest = *std::min_element(m_spares.begin(), m_spares.end(),
                                                    [](const Spare &a, const Spare &b) { return a.usedAt < b.usedAt; });
            if (oldest.usedAt && m_clock.steady() - *oldest.usedAt < keptFor)
                break;
            bind(x, oldest.place, keysym);
            isChanged = true;
        }
        touch(*placeOf(keysym));
    }
    x.flush();
    return isChanged ? layoutPause : keptFor;
}

void Keyboard::bind(XConnection &x, const Place &place, Keysym keysym)
{
    std::array<Keysym, 2> &keysyms = m_layout[place.code];
    keysyms.at(place.isShifted ? 1 : 0) = keysym;
    // Given one letter alone, the server would make a pair of its two cases.
    std::replace(keysyms.begin(), keysyms.end(), Keysym(XKB_KEY_NoSymbol), Keysym(XKB_KEY_VoidSymbol));
    xcb_change_keyboard_mapping(x.get(), 1, place.code, keysyms.size(), keysyms.data());
}

void Keyboard::press(XConnection &x, std::span<const Keysym> chord)
{
    std::vector<xcb_keycode_t> down;
    const auto hold = [&](const std::optional<Place> &place) {
        if (!place || std::find(down.begin(), down.end(), place->code) != down.end())
            return;
        down.push_back(place->code);
        fake(x, XCB_KEY_PRESS, place->code);
        touch(*place);
    };
    for (const Keysym keysym : chord) {
        const std::optional<Place> place = placeOf(keysym);
        if (place && place->isShifted)
            hold(placeOf(XKB_KEY_Shift_L));
        hold(place);
    }
    for (auto code = down.rbegin(); code != down.rend(); ++code)
        fake(x, XCB_KEY_RELEASE, *code);
}

// The server ignores a release from any device but the one that pressed, so each is asked to let go.
void releaseKeysAndButtons(XConnection &x)
{
    constexpr int buttonCount = 5;
    const xcb_query_extension_reply_t *extension = xcb_get_extension_data(x.get(), &xcb_input_id);
    if (!extension || !extension->present)
        return;
    const unsigned buttons = modifiersAndButtons(x);
    const auto keymap = x.await(xcb_query_keymap_reply, xcb_query_keymap(x.get()));
    const auto devices =
        x.await(xcb_input_xi_query_device_reply, xcb_input_xi_query_device(x.get(), XCB_INPUT_DEVICE_ALL));
    if (!keymap || !devices)
        return;
    const std::span<const std::uint8_t> keys(keymap->keys);
    for (auto device = xcb_input_xi_query_device_infos_iterator(devices.get()); device.rem > 0;
         xcb_input_xi_device_info_next(&device)) {
        const int type = device.data->type;
        for (unsigned code = 0; type == XCB_INPUT_DEVICE_TYPE_SLAVE_KEYBOARD && code < keys.size() * 8; ++code) {
            if ((keys[code / 8] & (1U << (code % 8))) != 0)
                fake(x, extension->first_event + XCB_INPUT_DEVICE_KEY_RELEASE, int(code), device.data->deviceid);
        }
        for (unsigned button = 0; type == XCB_INPUT_DEVICE_TYPE_SLAVE_POINTER && button < buttonCount; ++button) {
            if ((buttons & (unsigned(XCB_BUTTON_MASK_1) << button)) != 0)
                fake(x, extension->first_event + XCB_INPUT_DEVICE_BUTTON_RELEASE, int(button + 1),
                     device.data->deviceid);
        }
    }
    x.flush();
}

} // namespace vitrine::screend
