#include "codec/convert.h"

#include "core/text.h"

#include <algorithm>
#include <cmath>
#include <unistd.h>

namespace vitrine::codec {
namespace {

constexpr int bufferBytes = 64 << 10;
constexpr std::int64_t maxPixels = 80'000'000;
constexpr const char *decoders = "png,mjpeg,gif,webp,h264,hevc,mpeg4,vp8,vp9";

struct Format
{
    std::size_t offset;
    std::string_view signature;
    const char *demuxer;
    std::string_view mimeType;
};

// Chosen here, so that a file cannot pick from FFmpeg's hundreds.
constexpr Format formats[] = {
    {0, "\x89PNG", "png_pipe", "image/png"}, {0, "\xFF\xD8\xFF", "jpeg_pipe", "image/jpeg"},
    {0, "GIF8", "gif", "image/gif"},         {8, "WEBP", "webp_pipe", "image/webp"},
    {4, "ftyp", "mov", "video/mp4"},         {0, "\x1A\x45\xDF\xA3", "matroska", "video/webm"}};

Error unreadable(std::string_view why)
{
    return invalidArgument(concat("The file cannot be read as a picture or a video: ", why, "."),
                           "Use PNG, JPEG, GIF or WebP of at most 80 million pixels, or MP4 or WebM.");
}

Result<const Format *> formatOfInput()
{
    std::string start(16, '\0');
    TRY(checked(pread(STDIN_FILENO, start.data(), start.size(), 0), "read the file"));
    for (const Format &format : formats) {
        if (std::string_view(start).substr(format.offset).starts_with(format.signature))
            return &format;
    }
    return unreadable("it is of another format");
}

int readInput(void *, std::uint8_t *buffer, int size)
{
    const ssize_t count = read(STDIN_FILENO, buffer, size);
    return count > 0 ? int(count) : AVERROR_EOF;
}

std::int64_t seekInput(void *, std::int64_t offset, int whence)
{
    if (whence != AVSEEK_SIZE)
        return lseek(STDIN_FILENO, offset, whence & ~AVSEEK_FORCE);
    const off_t position = lseek(STDIN_FILENO, 0, SEEK_CUR);
    const off_t size = lseek(STDIN_FILENO, 0, SEEK_END);
    lseek(STDIN_FILENO, position, SEEK_SET);
    return size;
}

// Times are in the stream's own unit.
class Reader
{
public:
    Result<void> open(const Format &format)
    {
        lseek(STDIN_FILENO, 0, SEEK_SET);
        m_io.reset(avio_alloc_context(static_cast<std::uint8_t *>(av_malloc(bufferBytes)), bufferBytes, 0, nullptr,
                                      readInput, nullptr, seekInput));
        AVFormatContext *file = avformat_alloc_context();
        file->pb = m_io.get();
        if (avformat_open_input(&file, nullptr, av_find_input_format(format.demuxer), nullptr) < 0)
            return unreadable("it is damaged");
        m_file.reset(file);
        const AVCodec *codec = nullptr;
        m_stream = av_find_best_stream(file, AVMEDIA_TYPE_VIDEO, -1, -1, &codec, 0);
        if (m_stream < 0)
            return unreadable("it holds no picture");
        m_decoder.reset(avcodec_alloc_context3(codec));
        m_decoder->thread_count = 1;
        m_decoder->max_pixels = maxPixels;
        m_decoder->codec_whitelist = av_strdup(decoders);
        if (avcodec_parameters_to_context(m_decoder.get(), file->streams[m_stream]->codecpar) < 0
            || avcodec_open2(m_decoder.get(), codec, nullptr) < 0)
            return unreadable(concat("its codec, ", codec->name, ", is not supported"));
        return {};
    }

    // From the packets: a file that was cut off, or that a browser recorded, does not say.
    std::int64_t measure()
    {
        std::int64_t end = 0;
        while (const AvOwned<AVPacket> packet = nextPacket())
            end = std::max(end, av_sat_add64(packet->pts, packet->duration));
        return end;
    }

    double inSeconds(std::int64_t time) const
    {
        return std::round(double(time) * av_q2d(m_file->streams[m_stream]->time_base) * 1000) / 1000;
    }

    Result<AvOwned<AVFrame>> firstFrame()
    {
        if (AvOwned<AVFrame> frame = nextFrame())
            return frame;
        return unreadable("it is damaged, or too large");
    }

    // The frame that shows at `time`.
    Result<AvOwned<AVFrame>> frameAt(std::int64_t time)
    {
        if (av_seek_frame(m_file.get(), m_stream, time, AVSEEK_FLAG_BACKWARD) < 0)
            av_seek_frame(m_file.get(), m_stream, 0, 0);
        avcodec_flush_buffers(m_decoder.get());
        AvOwned<AVFrame> shown = TRY(firstFrame());
        for (AvOwned<AVFrame> next = nextFrame(); next && next->best_effort_timestamp <= time; next = nextFrame())
            shown = std::move(next);
        return shown;
    }

private:
    AvOwned<AVPacket> nextPacket()
    {
        AvOwned<AVPacket> packet(av_packet_alloc());
        for (; av_read_frame(m_file.get(), packet.get()) >= 0; av_packet_unref(packet.get())) {
            if (packet->stream_index == m_stream)
                return packet;
        }
        return nullptr;
    }

    // Skips what is damaged. Sending no packet makes the decoder give up what it holds.
    AvOwned<AVFrame> nextFrame()
    {
        AvOwned<AVFrame> frame(av_frame_alloc());
        for (bool hasMore = true; avcodec_receive_frame(m_decoder.get(), frame.get()) < 0;) {
            if (!hasMore)
                return nullptr;
            const AvOwned<AVPacket> packet = nextPacket();
            hasMore = bool(packet);
            avcodec_send_packet(m_decoder.get(), packet.get());
        }
        return frame;
    }

    AvOwned<AVIOContext> m_io;
    AvOwned<AVFormatContext> m_file;
    AvOwned<AVCodecContext> m_decoder;
    int m_stream = -1;
};

} // namespace

Result<Outcome> convert(const Conversion &wanted)
{
    const Format &format = *TRY(formatOfInput());
    Reader reader;
    TRY(reader.open(format));
    const bool isVideo = format.mimeType.starts_with("video");
    const std::int64_t end = isVideo ? reader.measure() : 0;

    Outcome outcome;
    AvOwned<AVFrame> frame;
    const int count = isVideo ? std::max(wanted.frames, 1) : 1;
    for (int number = 1; number <= count; ++number) {
        const std::int64_t time = av_rescale(end, number, count);
        frame = TRY(isVideo ? reader.frameAt(time) : reader.firstFrame());
        if (wanted.frames > 0)
            TRY(outcome.addForModel(*frame, reader.inSeconds(time)));
    }
    if (wanted.png)
        TRY(outcome.addPng(*frame));
    if (wanted.thumbnail)
        TRY(outcome.addThumbnail(*frame));
    outcome.report.mimeType = format.mimeType;
    outcome.report.width = frame->width;
    outcome.report.height = frame->height;
    outcome.report.durationSec = reader.inSeconds(end);
    return outcome;
}

} // namespace vitrine::codec
