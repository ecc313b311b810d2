#include "screend/patch_stream.h"

#include "core/unix_socket.h"

#include <algorithm>
#include <cerrno>
#include <sys/socket.h>

namespace vitrine::screend {
namespace {

constexpr std::size_t maxQueuedBytes = 64 << 20;

// H.264 keeps one colour for each square of four pixels.
int evenUp(int number)
{
    return number + number % 2;
}

} // namespace

PatchStream::PatchStream(EventLoop &loop, Snapshot opening)
    : m_loop(loop)
    , m_last(std::move(opening))
    , m_size{evenUp(m_last->size().width), evenUp(m_last->size().height)}
{
    enqueue({0, 0, m_size.width, m_size.height}, 0ms);
}

void PatchStream::add(Snapshot screen, Millis at)
{
    const Rect changed = screen == m_last ? Rect() : difference(*m_last, *screen);
    m_last = std::move(screen);
    if (changed.isEmpty())
        return;
    const int left = changed.x - changed.x % 2;
    const int top = changed.y - changed.y % 2;
    const int right = std::min(m_size.width, evenUp(changed.x + changed.width));
    const int bottom = std::min(m_size.height, evenUp(changed.y + changed.height));
    if (left < right && top < bottom)
        enqueue({left, top, right - left, bottom - top}, at);
}

void PatchStream::addEnd(Millis at)
{
    enqueue({}, at);
}

bool PatchStream::isBehind() const
{
    return m_queuedBytes > maxQueuedBytes;
}

void PatchStream::enqueue(const Rect &area, Millis at)
{
    if (m_isBroken)
        return;
    m_queue.push_back({{std::int32_t(at.count()), area.x, area.y, area.width, area.height}, cropped(*m_last, area)});
    m_queuedBytes += m_queue.back().pixels.byteCount();
    if (m_socket)
        send();
}

Result<UniqueFd> PatchStream::open()
{
    auto [ours, theirs] = TRY(makeSocketPair());
    m_socket = std::move(ours);
    send();
    return std::move(theirs);
}

void PatchStream::send()
{
    const auto self = shared_from_this();
    while (!m_queue.empty()) {
        const Patch &patch = m_queue.front();
        const auto header = std::as_bytes(std::span(&patch.header, 1));
        const auto rest = m_sentOfFirst < header.size() ? header.subspan(m_sentOfFirst)
                                                        : patch.pixels.bytes().subspan(m_sentOfFirst - header.size());
        const ssize_t count = ::send(m_socket.get(), rest.data(), rest.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
        if (count < 0 && errno == EAGAIN) {
            if (!m_writable)
                m_writable = m_loop.whenWritable(m_socket.get(), [self] { self->send(); });
            return;
        }
        m_isBroken = count < 0;
        m_sentOfFirst += count;
        if (m_isBroken) {
            m_queue.clear();
            m_queuedBytes = 0;
        } else if (m_sentOfFirst == header.size() + patch.pixels.byteCount()) {
            m_queuedBytes -= patch.pixels.byteCount();
            m_sentOfFirst = 0;
            m_queue.pop_front();
        }
    }
    m_writable.reset();
}

} // namespace vitrine::screend
