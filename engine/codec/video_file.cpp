#include "codec/video_file.h"

#include "core/files.h"
#include "core/text.h"

#include <algorithm>
#include <sys/vfs.h>

extern "C" {
#include <libavutil/opt.h>
}

namespace vitrine::codec {
namespace {

constexpr int bufferBytes = 64 << 10;
constexpr int framesPerSecond = 15;
constexpr int framesPerKeyFrame = 75;

// FFmpeg 7 has made the bytes const.
template<class Byte>
int collect(void *buffered, Byte *bytes, int size)
{
    static_cast<std::string *>(buffered)->append(reinterpret_cast<const char *>(bytes), size);
    return size;
}

// The engine's records and the boxes need the last of a disk more than a video does.
bool leavesRoom(int fd, std::int64_t bytes)
{
    constexpr std::int64_t reserve = 256 << 20;
    struct statfs disk = {};
    if (fstatfs(fd, &disk) < 0 || disk.f_blocks == 0)
        return true;
    const std::int64_t size = std::int64_t(disk.f_blocks) * disk.f_frsize;
    return std::int64_t(disk.f_bavail) * disk.f_frsize - bytes >= std::min(reserve, size / 10);
}

} // namespace

Result<void> VideoFile::open(const AVFrame &frame, bool withSound)
{
    m_encoder = TRY(newEncoder("libx264", frame));
    m_encoder->framerate = {framesPerSecond, 1};
    m_encoder->gop_size = framesPerKeyFrame;
    m_encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    // What libyuv makes. Untold, players guess another matrix for large pictures.
    m_encoder->colorspace = AVCOL_SPC_SMPTE170M;
    m_encoder->color_range = AVCOL_RANGE_MPEG;
    m_encoder->color_primaries = AVCOL_PRI_BT709;
    m_encoder->color_trc = AVCOL_TRC_IEC61966_2_1;
    av_opt_set(m_encoder->priv_data, "preset", "ultrafast", 0);
    av_opt_set(m_encoder->priv_data, "tune", "zerolatency", 0);
    av_opt_set(m_encoder->priv_data, "crf", "25", 0);
    TRY(avChecked(avcodec_open2(m_encoder.get(), nullptr, nullptr), "start the video encoder"));

    AVFormatContext *muxer = nullptr;
    TRY(avChecked(avformat_alloc_output_context2(&muxer, nullptr, "mp4", nullptr), "begin an MP4 file"));
    m_muxer.reset(muxer);
    m_io.reset(avio_alloc_context(static_cast<std::uint8_t *>(av_malloc(bufferBytes)), bufferBytes, 1, &m_buffered,
                                  nullptr, collect, nullptr));
    muxer->pb = m_io.get();
    AVStream *stream = avformat_new_stream(muxer, nullptr);
    stream->time_base = m_encoder->time_base;
    TRY(avChecked(avcodec_parameters_from_context(stream->codecpar, m_encoder.get()), "begin an MP4 file"));
    if (withSound)
        TRY(m_sound.open(*muxer));
    av_opt_set(muxer->priv_data, "movflags", "empty_moov+default_base_moof+frag_custom", 0);
    return avChecked(avformat_write_header(muxer, nullptr), "begin an MP4 file");
}

Result<void> VideoFile::add(AVFrame &frame, std::int64_t atMs)
{
    frame.pts = std::max(atMs, lastFrameMs() + 1);
    TRY(release(frame.pts));
    m_held = TRY(encodeOne(*m_encoder, frame));
    return {};
}

Result<void> VideoFile::release(std::int64_t untilMs)
{
    const AvOwned<AVPacket> packet = std::move(m_held);
    if (!packet)
        return {};
    m_releasedMs = untilMs;
    packet->duration = untilMs - packet->pts;
    av_packet_rescale_ts(packet.get(), m_encoder->time_base, m_muxer->streams[0]->time_base);
    return avChecked(av_write_frame(m_muxer.get(), packet.get()), "add a frame to the video");
}

Result<void> VideoFile::writeFragment()
{
    TRY(avChecked(av_write_frame(m_muxer.get(), nullptr), "end a fragment of the video"));
    return writeBuffered();
}

Result<void> VideoFile::finish()
{
    TRY(release(lastFrameMs() + 1000 / framesPerSecond));
    TRY(m_sound.finish());
    TRY(avChecked(av_write_trailer(m_muxer.get()), "end the video"));
    return writeBuffered();
}

Result<void> VideoFile::writeBuffered()
{
    avio_flush(m_io.get());
    const std::string bytes = std::exchange(m_buffered, {});
    const auto size = std::int64_t(bytes.size());
    if (m_writtenBytes + size > m_maxBytes)
        return Error{ErrorCode::TooLarge, concat("A recording can take at most ", m_maxBytes >> 20, " MiB.")};
    if (!leavesRoom(m_fd, size))
        return Error{ErrorCode::NoCapacity, "The disk is nearly full."};
    if (Result<void> written = writeAll(m_fd, bytes); !written) {
        TRY(checked(ftruncate(m_fd, m_writtenBytes), "take back a part of the video"));
        return written;
    }
    m_writtenBytes += size;
    m_writtenMs = m_releasedMs;
    return {};
}

} // namespace vitrine::codec
