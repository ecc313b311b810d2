#include "screend/capture.h"

#include <algorithm>
#include <fcntl.h>
#include <sys/mman.h>
#include <xcb/damage.h>
#include <xcb/shm.h>

namespace vitrine::screend {
namespace {

constexpr std::uint32_t colourBits = 0xFFFFFF; // the rest of a pixel is whatever a client left there
constexpr int readAttempts = 3;

std::uint8_t damageEventOf(xcb_connection_t *x)
{
    const xcb_query_extension_reply_t *extension = xcb_get_extension_data(x, &xcb_damage_id);
    return extension ? extension->first_event + XCB_DAMAGE_NOTIFY : XCB_NONE;
}

} // namespace

Capture::Capture(XConnection &x)
    : m_x(x)
    , m_damage(xcb_generate_id(x.get()))
    , m_damageEvent(damageEventOf(x.get()))
    , m_events(x.eventArrived.listen([this](const xcb_generic_event_t &event) { handle(event); }))
{
    // At this level the server reports once, then says nothing until the damage is subtracted.
    xcb_damage_create(x.get(), m_damage, x.root(), XCB_DAMAGE_REPORT_LEVEL_NON_EMPTY);
    const std::uint32_t resizes = XCB_EVENT_MASK_STRUCTURE_NOTIFY;
    xcb_change_window_attributes(x.get(), x.root(), XCB_CW_EVENT_MASK, &resizes);
    x.flush();
}

void Capture::handle(const xcb_generic_event_t &event)
{
    const bool isChange = event.response_type == m_damageEvent || event.response_type == XCB_CONFIGURE_NOTIFY;
    if (isChange && !std::exchange(m_damaged, true))
        becameStale.notify();
}

Result<Snapshot> Capture::current()
{
    // The round trip brings in a report that is still on its way. It also shows that the damage object is still there:
    // any client may destroy it, and could then draw unseen.
    if (!m_x.succeeds(xcb_damage_subtract_checked(m_x.get(), m_damage, XCB_NONE, XCB_NONE)))
        return broken();
    if (m_snapshot && !m_damaged)
        return m_snapshot;
    m_snapshot.reset();
    m_damaged = false;
    // Again, because the report just handled may have been of drawing after the first subtraction.
    xcb_damage_subtract(m_x.get(), m_damage, XCB_NONE, XCB_NONE);
    m_snapshot = TRY(read());
    return m_snapshot;
}

Result<Snapshot> Capture::read()
{
    // A read fails if the screen shrinks between the two requests.
    for (int attempt = 0; attempt < readAttempts; ++attempt) {
        const auto geometry = m_x.await(xcb_get_geometry_reply, xcb_get_geometry(m_x.get(), m_x.root()));
        if (!geometry || geometry->width == 0 || geometry->height == 0)
            break;
        const Size size{std::min<int>(geometry->width, maxScreenSide), std::min<int>(geometry->height, maxScreenSide)};
        const std::size_t pixelCount = std::size_t(size.width) * size.height;
        TRY(reserve(pixelCount));
        const auto cookie = xcb_shm_get_image(m_x.get(), m_x.root(), 0, 0, size.width, size.height, ~0U,
                                              XCB_IMAGE_FORMAT_Z_PIXMAP, m_segment.id, 0);
        const auto image = std::make_shared<Image>(size);
        const auto reply = m_x.await(xcb_shm_get_image_reply, cookie);
        if (!reply || reply->size != image->byteCount())
            continue;
        // Copied, because any client can have the server write to the segment.
        for (int y = 0; y < size.height; ++y) {
            const auto from = m_segment.pixels.subspan(std::size_t(y) * size.width, size.width);
            std::transform(from.begin(), from.end(), image->row(y).begin(),
                           [](std::uint32_t pixel) { return pixel & colourBits; });
        }
        return image;
    }
    return broken();
}

// Passed by descriptor: a System V segment would be in the box's IPC namespace, open to its root.
Result<void> Capture::reserve(std::size_t pixelCount)
{
    if (m_segment.pixels.size() >= pixelCount)
        return {};
    const std::size_t bytes = pixelCount * sizeof(std::uint32_t);
    UniqueFd file = TRY(checkedFd(memfd_create("screen", MFD_CLOEXEC | MFD_ALLOW_SEALING), "make room for the screen"));
    TRY(checked(ftruncate(file.get(), off_t(bytes)), "make room for the screen"));
    TRY(checked(fcntl(file.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_SEAL), "seal the room for the screen"));
    void *memory = mmap(nullptr, bytes, PROT_READ, MAP_SHARED, file.get(), 0);
    if (memory == MAP_FAILED) // NOLINT(performance-no-int-to-ptr)
        return systemError("map the room for the screen");

    if (m_segment.id != 0)
        xcb_shm_detach(m_x.get(), m_segment.id);
    m_segment = {xcb_generate_id(m_x.get()),
                 {static_cast<const std::uint32_t *>(memory), pixelCount},
                 Registration([memory, bytes] { munmap(memory, bytes); })};
    xcb_shm_attach_fd(m_x.get(), m_segment.id, file.release(), 0);
    return {};
}

Error Capture::broken()
{
    m_x.abandon();
    return {ErrorCode::Unavailable, "A program in the box interfered with reading the screen.", "Try again."};
}

} // namespace vitrine::screend
