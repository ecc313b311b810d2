// vitrine-screend's own connection to the X server, inside the event loop.
//
// Requests wait for their replies. That is brief, because the connection is exempt from other clients' server grabs.
#pragma once

#include "core/notify.h"

#include <cstdlib>
#include <xcb/xcb.h>

namespace vitrine::screend {

struct XDeleter
{
    void operator()(xcb_connection_t *connection) const { xcb_disconnect(connection); }
    void operator()(void *reply) const { std::free(reply); } // NOLINT(cppcoreguidelines-no-malloc)
};
template<class T>
using XOwned = std::unique_ptr<T, XDeleter>;

// Blocks until the server answers, which a box's grab can put off for ever, so it belongs on a worker thread.
Result<XOwned<xcb_connection_t>> connectToX(bool restPointer);

struct Property
{
    xcb_atom_t type = XCB_NONE; // none if it is not there
    std::string bytes;

    // In UTF-8, though not checked for that.
    std::string text() const;
    std::vector<std::uint32_t> numbers() const;
};

class XConnection
{
public:
    static constexpr std::uint8_t sentByClient = 0x80; // in an event's type

    XConnection(EventLoop &loop, XOwned<xcb_connection_t> connection);

    xcb_connection_t *get() const { return m_connection.get(); }
    xcb_window_t root() const { return m_root; }

    // Null if the request failed. Events that came before the reply have been delivered when this returns.
    template<class Reply, class Cookie>
    XOwned<Reply> await(Reply *(*fetch)(xcb_connection_t *, Cookie, xcb_generic_error_t **), Cookie cookie)
    {
        xcb_generic_error_t *error = nullptr;
        XOwned<Reply> reply(fetch(get(), cookie, &error));
        const XOwned<xcb_generic_error_t> discarded(error);
        deliverEvents();
        return reply;
    }
    // The same for a checked request that has no reply.
    bool succeeds(xcb_void_cookie_t cookie);
    // Sends the requests that nothing waits for.
    void flush();
    xcb_atom_t atom(std::string_view name);
    Property property(xcb_window_t window, xcb_atom_t name, std::size_t maxBytes, bool thenDelete = false);
    // It is never shown, and reports changes of its properties.
    xcb_window_t createHiddenWindow();

    // Gives the connection up, because another client has destroyed something that it needs.
    void abandon();
    bool isUsable() const { return bool(m_watch); }

    // Only the server's own events.
    Signal<const xcb_generic_event_t &> eventArrived;
    // Those that a client sent, which can say anything.
    Signal<const xcb_generic_event_t &> sentEventArrived;
    // Comes in a turn of its own, so a listener may destroy the connection.
    Signal<> lost;

private:
    void deliverEvents();

    EventLoop &m_loop;
    XOwned<xcb_connection_t> m_connection;
    xcb_window_t m_root;
    Registration m_watch;
    Registration m_lossNotice;
};

} // namespace vitrine::screend
