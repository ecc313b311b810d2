#include "codec/stills.h"

#include "protocol/screend_messages.h"

#include <algorithm>

extern "C" {
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
}

namespace vitrine::codec {
namespace {

constexpr int pngLevel = 3;
constexpr int jpegQuantiser = 4;

struct Still
{
    Part part;
    std::string bytes;
};

Result<AvOwned<AVFrame>> shrunkToFit(const AVFrame &frame, int side, AVPixelFormat format)
{
    const std::int64_t longest = std::max({frame.width, frame.height, side});
    const auto scaled = [&](std::int64_t length) { return std::max(1, int((length * side + longest / 2) / longest)); };
    AvOwned<AVFrame> small = TRY(newFrame(scaled(frame.width), scaled(frame.height), format));

    const std::unique_ptr<SwsContext, void (*)(SwsContext *)> scaler(sws_alloc_context(), sws_freeContext);
    const std::pair<const char *, int> options[] = {
        {"srcw", frame.width},
        {"srch", frame.height},
        {"src_format", frame.format},
        {"dstw", small->width},
        {"dsth", small->height},
        {"dst_format", format},
        {"src_range", frame.color_range == AVCOL_RANGE_JPEG ? 1 : 0},
        {"sws_flags", SWS_AREA | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT | SWS_FULL_CHR_H_INP}};
    for (const auto &[name, value] : options)
        av_opt_set_int(scaler.get(), name, value, 0);
    av_opt_set(scaler.get(), "alphablend", "checkerboard", 0);
    TRY(avChecked(sws_init_context(scaler.get(), nullptr, nullptr), "scale a picture"));
    TRY(avChecked(sws_scale(scaler.get(), frame.data, frame.linesize, 0, frame.height, small->data, small->linesize),
                  "scale a picture"));
    return small;
}

Result<Still> encodeStill(const AVFrame &frame, int side, PartKind kind)
{
    const bool isJpeg = kind == PartKind::ModelJpeg;
    const bool hasAlpha = (av_pix_fmt_desc_get(AVPixelFormat(frame.format))->flags & AV_PIX_FMT_FLAG_ALPHA) != 0;
    const AVPixelFormat lossless = hasAlpha ? AV_PIX_FMT_RGBA : AV_PIX_FMT_RGB24;
    const auto small = TRY(shrunkToFit(frame, side, isJpeg ? AV_PIX_FMT_YUVJ420P : lossless));
    const auto encoder = TRY(newEncoder(isJpeg ? "mjpeg" : "png", *small));
    if (isJpeg) {
        encoder->flags |= AV_CODEC_FLAG_QSCALE;
        encoder->global_quality = small->quality = jpegQuantiser * FF_QP2LAMBDA;
    } else {
        encoder->compression_level = pngLevel;
        av_opt_set(encoder->priv_data, "pred", "sub", 0);
    }
    TRY(avChecked(avcodec_open2(encoder.get(), nullptr, nullptr), "start an encoder"));
    const auto packet = TRY(encodeOne(*encoder, *small));
    return Still{{kind, packet->size, small->width, small->height},
                 std::string(reinterpret_cast<const char *>(packet->data), packet->size)};
}

Result<void> append(Outcome &outcome, const Still &still)
{
    outcome.report.parts.push_back(still.part);
    outcome.payload += still.bytes;
    return {};
}

} // namespace

Result<void> Outcome::addPng(const AVFrame &frame)
{
    return append(*this, TRY(encodeStill(frame, std::max(frame.width, frame.height), PartKind::Png)));
}

Result<void> Outcome::addThumbnail(const AVFrame &frame)
{
    return append(*this, TRY(encodeStill(frame, screend::thumbnailSide, PartKind::Thumbnail)));
}

Result<void> Outcome::addForModel(const AVFrame &frame, double atSec)
{
    int side = std::min(maxModelSide, std::max(frame.width, frame.height));
    Still still = TRY(encodeStill(frame, side, PartKind::ModelPng));
    for (; still.bytes.size() > maxModelBytes; side = side * 4 / 5)
        still = TRY(encodeStill(frame, side, PartKind::ModelJpeg));
    still.part.atSec = atSec;
    return append(*this, still);
}

} // namespace vitrine::codec
