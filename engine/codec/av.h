// Ownership and errors for FFmpeg's libraries.
#pragma once

#include "core/result.h"

#include <memory>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}

namespace vitrine::codec {

struct AvDeleter
{
    void operator()(AVCodecContext *context) const { avcodec_free_context(&context); }
    void operator()(AVFrame *frame) const { av_frame_free(&frame); }
    void operator()(AVPacket *packet) const { av_packet_free(&packet); }
    void operator()(AVFormatContext *format) const;
    void operator()(AVIOContext *io) const;
};
template<class T>
using AvOwned = std::unique_ptr<T, AvDeleter>;

// For a call that returns a negative number when it fails.
Result<void> avChecked(int returned, std::string_view action);
Result<AvOwned<AVFrame>> newFrame(int width, int height, AVPixelFormat format);
// An encoder with one thread, for frames like `frame`. It is not open yet.
Result<AvOwned<AVCodecContext>> newEncoder(const char *name, const AVFrame &frame);
// For an encoder that holds no frame back.
Result<AvOwned<AVPacket>> encodeOne(AVCodecContext &encoder, const AVFrame &frame);

} // namespace vitrine::codec
