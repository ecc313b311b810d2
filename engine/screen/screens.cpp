#include "screen/screens.h"

#include "screen/socket_stream.h"

namespace vitrine {
namespace {

// Long enough for the X server to start on a busy machine.
constexpr Millis screenDeadline = 30s;

bool isPng(std::string_view bytes)
{
    return bytes.size() > 32 && bytes.starts_with(std::string_view("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16));
}

std::uint32_t bigEndianAt(std::string_view bytes, std::size_t offset)
{
    std::uint32_t value = 0;
    for (const unsigned char byte : bytes.substr(offset, 4))
        value = (value << 8U) | byte;
    return value;
}

Error screenFailed(const Box &box, const Error &error)
{
    if (const Result<void> running = requireRunning(box); !running)
        return running.error();
    return {ErrorCode::Unavailable, error.message,
            "Try again: a screen that has ended starts anew. If it keeps failing, run `vitrine doctor`."};
}

} // namespace

Result<Screenshot> screenshotFrom(screend::Picture picture)
{
    std::string &bytes = picture.attached.payload;
    const std::string_view png = std::string_view(bytes).substr(0, picture.pngBytes);
    std::string thumbnail = bytes.substr(png.size());
    if (!isPng(png) || !isPng(thumbnail) || bigEndianAt(png, 16) != std::uint32_t(picture.width)
        || bigEndianAt(png, 20) != std::uint32_t(picture.height) || bigEndianAt(thumbnail, 16) > screend::thumbnailSide
        || bigEndianAt(thumbnail, 20) > screend::thumbnailSide)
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
        done(channel ? channel : screenFailed(*box, channel.error()));
    });
}

void Screens::look(const BoxPtr &box, const Done<ScreenView> &done)
{
    whenOn(box, [box, done](const Result<Channel *> &channel) {
        TRY_ASYNC(done, channel)
            ->call(screend::TakePicture(), screenDeadline, [box, done](Result<screend::Picture> picture) {
                if (!picture)
                    return done(screenFailed(*box, picture.error()));
                const int windows = picture->windows;
                done(ScreenView{TRY_ASYNC(done, screenshotFrom(picture.take())), windows});
            });
    });
}

void Screens::keep(const BoxPtr &box, const std::string &stepId, Screenshot screenshot, const Done<Media> &done)
{
    m_files.saveScreenshot(std::move(screenshot), m_guard([this, box, stepId, done](const Result<Media> &media) {
                               done(media ? m_timeline.attach(box, stepId, *media) : media);
                           }));
}

void Screens::openViewer(const BoxPtr &box, const Done<std::shared_ptr<MessageStream>> &done)
{
    whenOn(box, [this, box, done](const Result<Channel *> &channel) {
        TRY_ASYNC(done, channel)
            ->call(screend::OpenViewer(), screenDeadline, [this, box, done](Result<screend::Viewer> viewer) {
                if (!viewer || viewer->attached.fds.empty())
                    return done(screenFailed(
                        *box, viewer ? Error{ErrorCode::Unavailable, "The screen refused a viewer."} : viewer.error()));
                done(socketStream(m_loop, std::move(viewer->attached.fds[0]), countViewer(box)));
            });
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
