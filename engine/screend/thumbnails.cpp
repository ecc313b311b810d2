#include "screend/thumbnails.h"

#include "protocol/thumbnail_messages.h"
#include "screend/png.h"
#include "screend/windows.h"

namespace vitrine::screend {
namespace {

// A program can draw the same pixels again without end.
constexpr Millis pauseAfterFalseAlarm = 500ms;

struct Look
{
    std::size_t hash = 0; // 0: no window
    std::string png;
};

Result<Look> lookOf(const Image &screen, int side, std::optional<std::size_t> known)
{
    const std::string_view pixels(reinterpret_cast<const char *>(screen.bytes().data()), screen.byteCount());
    Look look{std::hash<std::string_view>()(pixels) | 1};
    if (look.hash != known)
        look.png = TRY(encodePng(shrunkToFit(screen, side)));
    return look;
}

class Thumbnails
{
public:
    Thumbnails(EventLoop &loop, Workers &workers, Display &display)
        : m_loop(loop)
        , m_workers(workers)
        , m_display(display)
        , m_damageWatch(display.becameStale.listen([this] {
            m_isStale = true;
            lookAfter(0ms);
        }))
    {}

    void await(int side, Done<SmallPicture> done)
    {
        if (m_waiting)
            return done(Error{ErrorCode::Conflict, "A thumbnail is being waited for already."});
        m_side = side;
        m_waiting = std::move(done);
        lookAfter(0ms);
    }

private:
    void lookAfter(Millis pause)
    {
        if (!m_waiting || !m_isStale || std::exchange(m_isLooking, true))
            return;
        m_timer = m_loop.after(pause, [this] {
            m_display.withSnapshot(m_guard([this](Session &session, const Result<Snapshot> &read) {
                m_isStale = session.capture.isStale();
                if (!read)
                    return finish(read.error());
                if (countWindows(session.x, (*read)->size()) == 0)
                    return finish(Look());
                m_workers.run<Look>(
                    [screen = *read, side = m_side, sent = m_sent] { return lookOf(*screen, side, sent); },
                    m_guard([this](Result<Look> look) { finish(std::move(look)); }));
            }));
        });
    }

    void finish(Result<Look> look)
    {
        m_isLooking = false;
        if (look && std::exchange(m_sent, look->hash) == look->hash)
            return lookAfter(pauseAfterFalseAlarm);
        const Done<SmallPicture> done = std::exchange(m_waiting, nullptr);
        done(SmallPicture{{TRY_ASYNC(done, std::move(look)).png}});
    }

    EventLoop &m_loop;
    Workers &m_workers;
    Display &m_display;
    Done<SmallPicture> m_waiting;
    int m_side = 0;
    std::optional<std::size_t> m_sent;
    bool m_isStale = true;
    bool m_isLooking = false;
    Registration m_damageWatch;
    Registration m_timer;
    Guard m_guard;
};

} // namespace

void serveThumbnails(Channel &engine, EventLoop &loop, Workers &workers, Display &display)
{
    engine.onRequest<NextThumbnail>([thumbnails = std::make_shared<Thumbnails>(loop, workers, display)](
                                        const NextThumbnail &request, Done<SmallPicture> done) {
        thumbnails->await(request.side, std::move(done));
    });
}

} // namespace vitrine::screend
