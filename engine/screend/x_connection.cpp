#include "screend/x_connection.h"

#include "core/unix_socket.h"
#include "screend/x_server.h"

#include <xcb/damage.h>
#include <xcb/shm.h>
#include <xcb/xtest.h>

namespace vitrine::screend {
namespace {

const xcb_screen_t &screenOf(xcb_connection_t *connection)
{
    return *xcb_setup_roots_iterator(xcb_get_setup(connection)).data;
}

// In the middle, where the server puts it, the pointer would hover over whatever opens there. The box's first client
// may have moved it already, so the warp applies only to a pointer that is still in the middle.
void movePointerToCorner(xcb_connection_t *connection)
{
    const xcb_screen_t &screen = screenOf(connection);
    const int width = screen.width_in_pixels;
    const int height = screen.height_in_pixels;
    xcb_warp_pointer(connection, screen.root, screen.root, std::int16_t(width / 2), std::int16_t(height / 2), 1, 1,
                     std::int16_t(width - 1), std::int16_t(height - 1));
}

} // namespace

Result<XOwned<xcb_connection_t>> connectToX(bool restPointer)
{
    XOwned<xcb_connection_t> connection(xcb_connect_to_fd(TRY(connectUnix(privateDisplaySocket)).release(), nullptr));
    xcb_connection_t *x = connection.get();
    const Error refused{ErrorCode::Unavailable, "The X server did not accept a connection."};
    if (xcb_connection_has_error(x))
        return refused;
    if (restPointer)
        movePointerToCorner(x);

    const auto extensions = {&xcb_test_id, &xcb_damage_id, &xcb_shm_id};
    for (xcb_extension_t *extension : extensions)
        xcb_prefetch_extension_data(x, extension);
    for (xcb_extension_t *extension : extensions) {
        const xcb_query_extension_reply_t *found = xcb_get_extension_data(x, extension);
        if (!found)
            return refused;
        if (!found->present)
            return Error{ErrorCode::Unavailable, "The X server lacks XTEST, DAMAGE or MIT-SHM."};
    }
    xcb_test_grab_control(x, 1);
    const XOwned<xcb_damage_query_version_reply_t> version(
        xcb_damage_query_version_reply(x, xcb_damage_query_version(x, 1, 1), nullptr));
    if (!version)
        return refused;
    return connection;
}

std::string Property::text() const
{
    if (type != XCB_ATOM_STRING)
        return bytes;
    std::string utf8; // from Latin-1
    for (const unsigned char byte : bytes) {
        if (byte >= 0x80)
            utf8 += char(0xC0U | byte >> 6U);
        utf8 += char(byte >= 0x80 ? byte & 0xBFU : byte);
    }
    return utf8;
}

std::vector<std::uint32_t> Property::numbers() const
{
    std::vector<std::uint32_t> values(bytes.size() / sizeof(std::uint32_t));
    bytes.copy(reinterpret_cast<char *>(values.data()), values.size() * sizeof(std::uint32_t));
    return values;
}

XConnection::XConnection(EventLoop &loop, XOwned<xcb_connection_t> connection)
    : m_loop(loop)
    , m_connection(std::move(connection))
    , m_root(screenOf(get()).root)
    , m_watch(loop.whenReadable(xcb_get_file_descriptor(get()), [this] { deliverEvents(); }))
{}

bool XConnection::succeeds(xcb_void_cookie_t cookie)
{
    const XOwned<xcb_generic_error_t> error(xcb_request_check(get(), cookie));
    deliverEvents();
    return !error && isUsable();
}

void XConnection::flush()
{
    xcb_flush(get());
    deliverEvents();
}

xcb_atom_t XConnection::atom(std::string_view name)
{
    const auto reply = await(xcb_intern_atom_reply, xcb_intern_atom(get(), 0, std::uint16_t(name.size()), name.data()));
    return reply ? reply->atom : xcb_atom_t(XCB_ATOM_NONE);
}

Property XConnection::property(xcb_window_t window, xcb_atom_t name, std::size_t maxBytes, bool thenDelete)
{
    const auto reply = await(xcb_get_property_reply, xcb_get_property(get(), thenDelete ? 1 : 0, window, name,
                                                                      XCB_ATOM_ANY, 0, std::uint32_t(maxBytes / 4)));
    if (!reply)
        return {};
    return {reply->type, std::string(static_cast<const char *>(xcb_get_property_value(reply.get())),
                                     xcb_get_property_value_length(reply.get()))};
}

xcb_window_t XConnection::createHiddenWindow()
{
    const xcb_window_t window = xcb_generate_id(get());
    const std::uint32_t events = XCB_EVENT_MASK_PROPERTY_CHANGE;
    xcb_create_window(get(), 0, window, root(), -1, -1, 1, 1, 0, XCB_WINDOW_CLASS_INPUT_ONLY, XCB_COPY_FROM_PARENT,
                      XCB_CW_EVENT_MASK, &events);
    return window;
}

void XConnection::abandon()
{
    if (!isUsable())
        return;
    m_watch.reset();
    m_lossNotice = m_loop.after(0ms, [this] { lost.notify(); });
}

// xcb reads events into its own queue whenever it uses the socket, and the event loop cannot see them there.
void XConnection::deliverEvents()
{
    for (XOwned<xcb_generic_event_t> event(xcb_poll_for_event(get())); event;
         event.reset(xcb_poll_for_queued_event(get()))) {
        (event->response_type & sentByClient ? sentEventArrived : eventArrived).notify(*event);
    }
    if (xcb_connection_has_error(get()))
        abandon();
}

} // namespace vitrine::screend
