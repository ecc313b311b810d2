#include "screen/screens.h"

#include "core/text.h"
#include "screen/socket_stream.h"
#include "screen/transcoder.h"

namespace vitrine {

Error Screens::explain(const Box &box, const Error &error)
{
    if (const Result<void> running = requireRunning(box); !running)
        return running.error();
    for (const ErrorCode refusal : {ErrorCode::InvalidArgument, ErrorCode::NotFound, ErrorCode::Conflict,
                                    ErrorCode::NothingOnScreen, ErrorCode::TooLarge}) {
        if (error.code == refusal)
            return {refusal, oneLine(error.message, 500), oneLine(error.hint, 2000)};
    }
    return {ErrorCode::Unavailable, error.message,
            "Try again: a screen that has ended starts anew. If it keeps failing, run `vitrine doctor`."};
}

Result<Screenshot> screenshotFrom(screend::Picture picture)
{
    std::string &bytes = picture.attached.payload;
    const std::string_view png = std::string_view(bytes).substr(0, picture.pngBytes);
    std::string thumbnail = bytes.substr(png.size());
    const auto small = pngSize(thumbnail);
    if (pngSize(png) != std::pair<std::uint32_t, std::uint32_t>(picture.width, picture.height) || !small
        || std::max(small->first, small->second) > screend::thumbnailSide)
        return Error{ErrorCode::Unavailable, "The box's screen sent something that is not a picture.",
                     "Start a new box."};
    bytes.resize(png.size());
    return Screenshot{picture.width, picture.height, std::move(bytes), std::move(thumbnail)};
}

Screens::Screens(EventLoop &loop, KeeperLink &keeper, Boxes &boxes, Timeline &timeline, ServedFiles &files)
    : m_loop(loop)
    , m_keeper(keeper)
    , m_boxes(boxes)
    , m_timeline(timeline)
    , m_files(files)
{}

void Screens::whenOn(const BoxPtr &box, const Done<Channel *> &done)
{
    if (box->screenOn) {
        if (const Result<Channel *> channel = m_boxes.screend(*box))
            return done(channel);
    }
    m_keeper.call(keeper::StartScreen{{box->id}}, [this, box, done](const Result<Empty> &started) {
        const Result<Channel *> channel = started ? m_boxes.screend(*box) : started.error();
        done(channel ? channel : explain(*box, channel.error()));
    });
}

void Screens::look(const BoxPtr &box, const Done<ScreenView> &done, std::optional<std::string> window)
{
    ask(box, screend::TakePicture{std::move(window)}, [done](Result<screend::Picture> taken) {
        screend::Picture picture = TRY_ASYNC(done, std::move(taken));
        ScreenView view{{}, picture.windows, picture.origin, std::move(picture.windowList)};
        view.screenshot = TRY_ASYNC(done, screenshotFrom(std::move(picture)));
        done(std::move(view));
    });
}

void Screens::releaseInput(const BoxPtr &box)
{
    if (const Result<Channel *> channel = box->screenOn ? m_boxes.screend(*box) : Error())
        (*channel)->notify(screend::ReleaseInput());
}

void Screens::keep(const BoxPtr &box, const std::string &stepId, Screenshot screenshot, const Done<Media> &done)
{
    m_files.saveScreenshot(std::move(screenshot), m_guard([this, box, stepId, done](const Result<Media> &saved) {
                               const Result<Media> attached = saved ? m_timeline.attach(box, stepId, *saved) : saved;
                               if (saved && !attached)
                                   m_files.remove(*saved);
                               done(attached);
                           }));
}

void Screens::openViewer(const BoxPtr &box, const Done<std::shared_ptr<MessageStream>> &done)
{
    ask(box, screend::OpenViewer(), [this, box, done](Result<screend::Viewer> opened) {
        screend::Viewer viewer = TRY_ASYNC(done, std::move(opened));
        if (viewer.attached.fds.empty())
            return done(explain(*box, {ErrorCode::Unavailable, "The screen refused a viewer."}));
        done(socketStream(m_loop, std::move(viewer.attached.fds[0]), countViewer(box)));
    });
}

Registration Screens::countViewer(const BoxPtr &box)
{
    viewersChanged.notify(box, ++m_viewers[box->id]);
    return Registration(m_guard([this, box] {
        const int count = --m_viewers[box->id];
        if (count == 0)
            m_viewers.erase(box->id);
        viewersChanged.notify(box, count);
    }));
}

int Screens::viewerCount(const Box &box) const
{
    const auto found = m_viewers.find(box.id);
    return found == m_viewers.end() ? 0 : found->second;
}

} // namespace vitrine
