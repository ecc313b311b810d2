#include "screend/clipboard.h"

#include "core/text.h"
#include "screend/key_names.h"

#include <array>

namespace vitrine::screend {
namespace {

constexpr Millis readDeadline = 5s;

std::string toLatin1(std::string_view text)
{
    std::string bytes;
    for (const char32_t character : codePoints(text))
        bytes += character < 0x100 ? char(character) : '?';
    return bytes;
}

// Selections belong to windows. Its events are handled in a turn of their own, where the connection can be used.
class SelectionWindow
{
public:
    SelectionWindow(EventLoop &loop, XConnection &x, std::function<void(const xcb_generic_event_t &)> handle)
        : m_x(x)
        , m_id(x.createHiddenWindow())
    {
        const auto later = [this, &loop, handle = std::move(handle)](const xcb_generic_event_t &event) {
            const std::uint8_t type = event.response_type & ~XConnection::sentByClient;
            if (type == XCB_SELECTION_REQUEST || type == XCB_SELECTION_NOTIFY || type == XCB_PROPERTY_NOTIFY)
                loop.post(m_guard([handle, event] { handle(event); }));
        };
        m_events = x.eventArrived.listen(later);
        m_sentEvents = x.sentEventArrived.listen(later);
    }

    ~SelectionWindow()
    {
        m_events.reset();
        m_sentEvents.reset();
        xcb_destroy_window(m_x.get(), m_id);
        m_x.flush();
    }

    xcb_window_t id() const { return m_id; }

private:
    XConnection &m_x;
    xcb_window_t m_id;
    Registration m_events;
    Registration m_sentEvents;
    Guard m_guard;
};

} // namespace

// Owns PRIMARY too, which is what a terminal pastes.
class Clipboard::Offer
{
public:
    Offer(EventLoop &loop, XConnection &x, std::string text)
        : m_x(x)
        , m_text(std::move(text))
        , m_targets{x.atom("TARGETS"), x.atom("UTF8_STRING"), x.atom("text/plain;charset=utf-8"), x.atom("TEXT"),
                    XCB_ATOM_STRING}
        , m_window(loop, x, [this](const xcb_generic_event_t &event) {
            if (event.response_type == XCB_SELECTION_REQUEST)
                answer(reinterpret_cast<const xcb_selection_request_event_t &>(event));
        })
    {
        xcb_set_selection_owner(x.get(), m_window.id(), XCB_ATOM_PRIMARY, XCB_CURRENT_TIME);
        x.succeeds(xcb_set_selection_owner_checked(x.get(), m_window.id(), x.atom("CLIPBOARD"), XCB_CURRENT_TIME));
    }

private:
    enum Target { List, Utf8, Mime, AnyText, Latin1, Count };

    void answer(const xcb_selection_request_event_t &request)
    {
        xcb_atom_t property = request.property == XCB_NONE ? request.target : request.property;
        const auto give = [&](xcb_atom_t type, std::uint8_t format, const auto &items) {
            xcb_change_property(m_x.get(), XCB_PROP_MODE_REPLACE, request.requestor, property, type, format,
                                std::uint32_t(items.size()), items.data());
        };
        if (request.target == m_targets[List])
            give(XCB_ATOM_ATOM, 32, m_targets);
        else if (request.target == m_targets[Utf8] || request.target == m_targets[AnyText])
            give(m_targets[Utf8], 8, m_text);
        else if (request.target == m_targets[Mime])
            give(request.target, 8, m_text);
        else if (request.target == m_targets[Latin1])
            give(request.target, 8, toLatin1(m_text));
        else
            property = XCB_NONE;

        // Every event is sent as 32 bytes.
        const struct
        {
            xcb_selection_notify_event_t event;
            std::array<char, 8> padding;
        } notice{
            {XCB_SELECTION_NOTIFY, 0, 0, request.time, request.requestor, request.selection, request.target, property}};
        xcb_send_event(m_x.get(), 0, request.requestor, 0, reinterpret_cast<const char *>(&notice));
        m_x.flush();
    }

    XConnection &m_x;
    std::string m_text;
    std::array<xcb_atom_t, Count> m_targets;
    SelectionWindow m_window;
};

// `done` may destroy it.
class Clipboard::Reading
{
public:
    Reading(EventLoop &loop, XConnection &x, Done<ClipboardText> done)
        : m_x(x)
        , m_done(std::move(done))
        , m_property(x.atom("CLIPBOARD"))
        , m_window(loop, x, [this](const xcb_generic_event_t &event) { handle(event); })
        , m_deadline(loop.after(readDeadline, [this] {
            finish(Error{ErrorCode::Conflict, "The program that holds the box's clipboard does not answer.",
                         "Copy the text again."});
        }))
    {
        ask(x.atom("UTF8_STRING"));
    }

private:
    void ask(xcb_atom_t target)
    {
        m_target = target;
        xcb_convert_selection(m_x.get(), m_window.id(), m_property, target, m_property, XCB_CURRENT_TIME);
        m_x.flush();
    }

    void handle(const xcb_generic_event_t &event)
    {
        if (event.response_type == XCB_PROPERTY_NOTIFY) {
            const auto &change = reinterpret_cast<const xcb_property_notify_event_t &>(event);
            if (m_comesInPieces && change.window == m_window.id() && change.state == XCB_PROPERTY_NEW_VALUE)
                collect();
            return;
        }
        const auto &notice = reinterpret_cast<const xcb_selection_notify_event_t &>(event);
        if (event.response_type == XCB_SELECTION_REQUEST || notice.requestor != m_window.id() || m_comesInPieces)
            return;
        if (notice.property != XCB_NONE)
            collect();
        else if (m_target != XCB_ATOM_STRING)
            ask(XCB_ATOM_STRING);
        else
            finish(ClipboardText());
    }

    // Deleting the property asks for the next piece.
    void collect()
    {
        const Property piece = m_x.property(m_window.id(), m_property, maxClipboardBytes + 4, true);
        if (piece.type == m_x.atom("INCR")) {
            m_comesInPieces = true;
            return;
        }
        if (m_comesInPieces && piece.type == XCB_NONE)
            return;
        m_text += piece.text();
        if (m_text.size() > maxClipboardBytes)
            finish(Error{ErrorCode::TooLarge,
                         concat("The box's clipboard holds more than ", maxClipboardBytes >> 20U, " MiB."),
                         "Copy less, or pull it as a file."});
        else if (!m_comesInPieces || piece.bytes.empty())
            finish(ClipboardText{validUtf8(m_text)});
    }

    void finish(Result<ClipboardText> text) { std::exchange(m_done, nullptr)(std::move(text)); }

    XConnection &m_x;
    Done<ClipboardText> m_done;
    xcb_atom_t m_property; // the selection's name serves as this too
    xcb_atom_t m_target = XCB_NONE;
    bool m_comesInPieces = false;
    std::string m_text;
    SelectionWindow m_window;
    Registration m_deadline;
};

Clipboard::Clipboard(EventLoop &loop, Display &display)
    : m_loop(loop)
    , m_display(display)
    , m_disconnectionWatch(display.disconnecting.listen([this] {
        m_offer.reset();
        finishReading(Error{ErrorCode::Unavailable, "A program in the box interfered with reading the clipboard."});
    }))
{}

Clipboard::~Clipboard() = default;

void Clipboard::read(Done<ClipboardText> done)
{
    m_display.withSession([this, done = std::move(done)](Session &session) {
        m_readers.push_back(done);
        if (!m_reading)
            m_reading = std::make_unique<Reading>(m_loop, session.x,
                                                  [this](const Result<ClipboardText> &text) { finishReading(text); });
    });
}

void Clipboard::finishReading(const Result<ClipboardText> &text)
{
    m_reading.reset();
    for (const Done<ClipboardText> &done : std::exchange(m_readers, {}))
        done(text);
}

void Clipboard::set(std::string text, Done<Empty> done)
{
    m_display.withSession([this, text = std::move(text), done = std::move(done)](Session &session) {
        m_offer = std::make_unique<Offer>(m_loop, session.x, text);
        done(Empty());
    });
}

} // namespace vitrine::screend
