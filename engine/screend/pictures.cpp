#include "screend/pictures.h"

#include "screend/png.h"
#include "screend/windows.h"

namespace vitrine::screend {
namespace {

Result<Picture> pictureOf(const Image &screen, int windows)
{
    Picture picture{true, screen.size().width, screen.size().height, 0, windows};
    picture.attached.payload = TRY(encodePng(screen));
    picture.pngBytes = std::int64_t(picture.attached.payload.size());
    picture.attached.payload += TRY(encodePng(shrunkToFit(screen, thumbnailSide)));
    return picture;
}

} // namespace

Pictures::Pictures(EventLoop &loop, Workers &workers, Display &display, Size emptyScreen)
    : m_workers(workers)
    , m_display(display)
    , m_judge(loop, emptyScreen,
              [this] {
                  m_display.withSnapshot([this](Session &, const Result<Snapshot> &screen) {
                      if (screen)
                          m_judge.observe(**screen);
                  });
              })
    , m_damageWatch(display.becameStale.listen([this] { m_judge.screenBecameStale(); }))
{}

void Pictures::take(Done<Picture> done)
{
    m_display.withSnapshot([this, done = std::move(done)](Session &session, const Result<Snapshot> &read) {
        const Snapshot screen = TRY_ASYNC(done, read);
        encode(screen, countWindows(session.x, screen->size()), done);
    });
}

void Pictures::beginStep(std::string step, Done<Empty> done)
{
    m_display.withSnapshot(
        [this, step = std::move(step), done = std::move(done)](Session &, const Result<Snapshot> &read) {
            m_judge.begin(step, TRY_ASYNC(done, read));
            done(Empty());
        });
}

void Pictures::endStep(std::string step, Done<Picture> done)
{
    m_display.withSnapshot(
        [this, step = std::move(step), done = std::move(done)](Session &session, const Result<Snapshot> &read) {
            const Snapshot screen = TRY_ASYNC(done, read);
            m_judge.end(step, screen,
                        [this, screen, windows = countWindows(session.x, screen->size()), done](bool changed) {
                            if (changed)
                                encode(screen, windows, done);
                            else
                                done(Picture());
                        });
        });
}

// On a worker, so that the next step does not wait for it.
void Pictures::encode(Snapshot screen, int windows, Done<Picture> done)
{
    m_workers.run<Picture>([screen = std::move(screen), windows] { return pictureOf(*screen, windows); },
                           std::move(done));
}

} // namespace vitrine::screend
