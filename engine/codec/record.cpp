#include "codec/record.h"

#include "codec/video_file.h"

#include <algorithm>
#include <cerrno>
#include <libyuv/convert.h>
#include <poll.h>
#include <sys/socket.h>

namespace vitrine::codec {
namespace {

constexpr int maxSide = 3840;
constexpr int bytesPerPixel = 4;
// About as much as is lost if this program dies.
constexpr int fragmentMs = 400;
// Pixels are converted while they are still in the processor's cache.
constexpr int rowsAtOnce = 32;

bool hasInput(int waitMs)
{
    pollfd input{STDIN_FILENO, POLLIN, 0};
    return poll(&input, 1, waitMs) != 0;
}

bool receive(void *buffer, std::size_t size)
{
    for (auto *next = static_cast<char *>(buffer); size > 0;) {
        const ssize_t count = recv(STDIN_FILENO, next, size, MSG_WAITALL);
        if (count < 0 && (errno == EAGAIN || errno == EINTR) && hasInput(-1))
            continue;
        if (count <= 0)
            return false;
        next += count;
        size -= count;
    }
    return true;
}

bool liesWithin(const PatchHeader &patch, int width, int height)
{
    const auto fits = [](int start, int length, int limit) {
        return start >= 0 && length >= 0 && start <= limit && length <= limit - start && start % 2 + length % 2 == 0;
    };
    return fits(patch.x, patch.width, width) && fits(patch.y, patch.height, height);
}

class Recorder
{
public:
    Recorder(std::int64_t maxBytes, bool withSound)
        : m_file(videoFd, maxBytes)
        , m_withSound(withSound)
    {}

    Result<Outcome> run()
    {
        PatchHeader first;
        if (!receive(&first, sizeof first) || !liesWithin(first, maxSide, maxSide) || first.width * first.height == 0)
            return Error{ErrorCode::Unavailable, "The screen sent no picture."};
        m_frame = TRY(newFrame(first.width, first.height, AV_PIX_FMT_YUV420P));
        m_rows.resize(std::size_t(first.width) * rowsAtOnce * bytesPerPixel);
        TRY(m_file.open(*m_frame, m_withSound));
        const Result<void> recorded = recordFrom(first);
        if (m_file.writtenMs() == 0)
            return recorded ? Error{ErrorCode::Unavailable, "The screen sent no picture."} : recorded.error();

        Outcome outcome{{"video/mp4", m_frame->width, m_frame->height, double(m_file.writtenMs()) / 1000,
                         recorded ? "" : recorded.error().message}};
        TRY(outcome.addThumbnail(*m_frame));
        return outcome;
    }

private:
    // Until the screen closes the connection, for whatever reason.
    Result<void> recordFrom(PatchHeader patch)
    {
        while (liesWithin(patch, m_frame->width, m_frame->height) && TRY(paint(patch))) {
            TRY(m_file.add(*m_frame, patch.atMs));
            if (!hasInput(fragmentMs)) {
                // A frame is written only once another follows it, and the screen may now be still for hours.
                TRY(m_file.add(*m_frame, m_file.lastFrameMs() + fragmentMs / 2));
                TRY(m_file.writeFragment());
            } else if (m_file.lastFrameMs() - m_file.writtenMs() >= fragmentMs) {
                TRY(m_file.writeFragment());
            }
            if (!TRY(receivePatch(patch)))
                break;
        }
        return m_file.finish();
    }

    // Sound that comes first goes into the file. False at the end of the input.
    Result<bool> receivePatch(PatchHeader &patch)
    {
        while (receive(&patch, sizeof patch)) {
            if (!m_withSound || patch.x != soundMark)
                return true;
            std::vector<std::int16_t> samples(std::clamp(patch.width, 0, samplesPerSecond));
            if (int(samples.size()) != patch.width || !receive(samples.data(), samples.size() * sizeof samples[0]))
                break;
            TRY(m_file.addSound(samples, patch.atMs));
        }
        return false;
    }

    // False if the pixels did not all arrive.
    Result<bool> paint(const PatchHeader &patch)
    {
        AVFrame &frame = *m_frame;
        TRY(avChecked(av_frame_make_writable(&frame), "make room for a picture"));
        const int stride = patch.width * bytesPerPixel;
        for (int y = patch.y; y < patch.y + patch.height; y += rowsAtOnce) {
            const int rows = std::min(rowsAtOnce, patch.y + patch.height - y);
            if (!receive(m_rows.data(), std::size_t(stride) * rows))
                return false;
            const auto at = [&](int plane, int scale) {
                return frame.data[plane] + std::ptrdiff_t(y / scale) * frame.linesize[plane] + patch.x / scale;
            };
            libyuv::ARGBToI420(m_rows.data(), stride, at(0, 1), frame.linesize[0], at(1, 2), frame.linesize[1],
                               at(2, 2), frame.linesize[2], patch.width, rows);
        }
        return true;
    }

    VideoFile m_file;
    bool m_withSound;
    AvOwned<AVFrame> m_frame;
    std::vector<std::uint8_t> m_rows;
};

} // namespace

Result<Outcome> record(std::int64_t maxBytes, bool withSound)
{
    return Recorder(maxBytes, withSound).run();
}

} // namespace vitrine::codec
