#include "codec/av.h"

#include "core/text.h"

#include <array>

namespace vitrine::codec {

void AvDeleter::operator()(AVFormatContext *format) const
{
    if (format->iformat)
        avformat_close_input(&format);
    else
        avformat_free_context(format);
}

void AvDeleter::operator()(AVIOContext *io) const
{
    av_free(io->buffer);
    avio_context_free(&io);
}

Result<void> avChecked(int returned, std::string_view action)
{
    if (returned >= 0)
        return {};
    std::array<char, AV_ERROR_MAX_STRING_SIZE> reason{};
    av_strerror(returned, reason.data(), reason.size());
    return Error{ErrorCode::Internal, concat("Cannot ", action, ": ", reason.data(), ".")};
}

Result<AvOwned<AVFrame>> newFrame(int width, int height, AVPixelFormat format)
{
    AvOwned<AVFrame> frame(av_frame_alloc());
    frame->width = width;
    frame->height = height;
    frame->format = format;
    TRY(avChecked(av_frame_get_buffer(frame.get(), 0), "make room for a picture"));
    return frame;
}

Result<AvOwned<AVCodecContext>> newEncoder(const char *name, const AVFrame &frame)
{
    const AVCodec *codec = avcodec_find_encoder_by_name(name);
    if (!codec)
        return Error{ErrorCode::Unavailable, concat("This machine's libavcodec lacks the encoder ", name, ".")};
    AvOwned<AVCodecContext> encoder(avcodec_alloc_context3(codec));
    encoder->width = frame.width;
    encoder->height = frame.height;
    encoder->pix_fmt = AVPixelFormat(frame.format);
    encoder->time_base = {1, 1000};
    encoder->thread_count = 1;
    return encoder;
}

Result<AvOwned<AVPacket>> encodeOne(AVCodecContext &encoder, const AVFrame &frame)
{
    AvOwned<AVPacket> packet(av_packet_alloc());
    TRY(avChecked(avcodec_send_frame(&encoder, &frame), "encode a picture"));
    TRY(avChecked(avcodec_receive_packet(&encoder, packet.get()), "encode a picture"));
    return packet;
}

} // namespace vitrine::codec
