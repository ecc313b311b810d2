#include "screend/control.h"

#include "core/unix_socket.h"
#include "screend/thumbnails.h"
#include "screend/x_server.h"

namespace vitrine::screend {
namespace {

Result<Viewer> connectViewer()
{
    Viewer viewer;
    viewer.attached.fds.push_back(TRY(connectUnix(vncSocket)));
    return viewer;
}

} // namespace

Control::Control(EventLoop &loop, Workers &workers, UniqueFd listener, Display &display, Pictures &pictures)
    : m_display(display)
    , m_pictures(pictures)
    , m_input(loop, display)
    , m_clipboard(loop, display)
    , m_server(loop, std::move(listener), [this, &loop, &workers](Channel &engine) {
        serve(engine);
        serveThumbnails(engine, loop, workers, m_display);
    })
{}

void Control::serve(Channel &engine)
{
    engine.onRequest<TakePicture>(
        [this](TakePicture request, Done<Picture> done) { m_pictures.take(std::move(request), std::move(done)); });
    engine.onRequest<BeginStep>([this](BeginStep request, Done<Empty> done) {
        m_pictures.beginStep(std::move(request.step), std::move(done));
    });
    engine.onRequest<EndStep>(
        [this](EndStep request, Done<Picture> done) { m_pictures.endStep(std::move(request), std::move(done)); });
    engine.onRequest<FilmStep>(
        [this](FilmStep request, Done<Film> done) { m_pictures.films().start(std::move(request), std::move(done)); });
    engine.onNotice<CutFilm>([this](CutFilm notice) { m_pictures.films().cut(std::move(notice.step)); });
    engine.onRequest<SendInput>(
        [this](SendInput request, Done<Empty> done) { m_input.send(std::move(request), std::move(done)); });
    engine.onNotice<ReleaseInput>([this](ReleaseInput) { m_input.release(); });
    engine.onRequest<ReadClipboard>(
        [this](ReadClipboard, Done<ClipboardText> done) { m_clipboard.read(std::move(done)); });
    engine.onRequest<SetClipboard>(
        [this](SetClipboard request, Done<Empty> done) { m_clipboard.set(std::move(request.text), std::move(done)); });
    engine.onRequest<OpenViewer>([this](OpenViewer, const Done<Viewer> &done) { openViewer(done); });
}

// Waits for the display only while the server is starting, so that a box which keeps this program from connecting
// cannot keep the person from watching.
void Control::openViewer(const Done<Viewer> &done)
{
    if (Result<Viewer> viewer = connectViewer())
        return done(std::move(viewer));
    m_display.withSession([done](Session &) { done(connectViewer()); });
}

} // namespace vitrine::screend
