#include "screend/pictures.h"

#include "screend/png.h"
#include "screend/windows.h"

namespace vitrine::screend {
namespace {

Result<Picture> pictureOf(const Image &screen, Picture picture)
{
    picture.taken = true;
    picture.width = screen.size().width;
    picture.height = screen.size().height;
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
    , m_films(loop, display, m_judge)
    , m_damageWatch(display.becameStale.listen([this] { m_judge.screenBecameStale(); }))
{}

void Pictures::take(TakePicture request, Done<Picture> done)
{
    m_display.withSnapshot([this, wanted = std::move(request.window),
                            done = std::move(done)](Session &session, const Result<Snapshot> &read) {
        Snapshot screen = TRY_ASYNC(done, read);
        Picture facts{.windows = countWindows(session.x, screen->size())};
        if (wanted) {
            facts.windowList = listWindows(session.x, screen->size());
            const Rect area = visibleArea(TRY_ASYNC(done, chooseWindow(facts.windowList, *wanted)), screen->size());
            facts.origin = {area.x, area.y};
            screen = std::make_shared<Image>(cropped(*screen, area));
        }
        encode(screen, std::move(facts), done);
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

void Pictures::endStep(EndStep request, Done<Picture> done)
{
    m_display.withSnapshot(
        [this, request = std::move(request), done = std::move(done)](Session &session, const Result<Snapshot> &read) {
            const Snapshot screen = TRY_ASYNC(done, read);
            m_films.endStep(request.step, screen,
                            [this, screen, windows = countWindows(session.x, screen->size()),
                             sawChange = request.sawChange, done](bool changed) {
                                if (changed || sawChange)
                                    encode(screen, {.windows = windows}, done);
                                else
                                    done(Picture());
                            });
        });
}

// On a worker, so that the next step does not wait for it.
void Pictures::encode(Snapshot screen, Picture facts, Done<Picture> done)
{
    m_workers.run<Picture>([screen = std::move(screen), facts = std::make_shared<Picture>(std::move(
                                                            facts))] { return pictureOf(*screen, std::move(*facts)); },
                           std::move(done));
}

} // namespace vitrine::screend
