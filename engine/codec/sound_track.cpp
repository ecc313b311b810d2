#include "codec/sound_track.h"

#include "protocol/codec_messages.h"

#include <algorithm>

namespace vitrine::codec {
namespace {

constexpr int bitsPerSecond = 64'000;
// Sound arrives in bursts, so a shorter gap is only lateness.
constexpr std::int64_t shortestGap = samplesPerSecond / 2;
constexpr std::int64_t longestGap = std::int64_t(samplesPerSecond) * 60;

} // namespace

Result<void> SoundTrack::open(AVFormatContext &muxer)
{
    const AVCodec *codec = avcodec_find_encoder(AV_CODEC_ID_AAC);
    if (!codec)
        return Error{ErrorCode::Unavailable, "This machine's libavcodec lacks the encoder aac."};
    m_encoder.reset(avcodec_alloc_context3(codec));
    m_encoder->sample_fmt = AV_SAMPLE_FMT_FLTP;
    m_encoder->sample_rate = samplesPerSecond;
    m_encoder->time_base = {1, samplesPerSecond};
    m_encoder->bit_rate = bitsPerSecond;
    m_encoder->thread_count = 1;
    m_encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    av_channel_layout_default(&m_encoder->ch_layout, 1);
    TRY(avChecked(avcodec_open2(m_encoder.get(), nullptr, nullptr), "start the sound encoder"));

    m_muxer = &muxer;
    m_stream = avformat_new_stream(&muxer, nullptr);
    m_stream->time_base = m_encoder->time_base;
    return avChecked(avcodec_parameters_from_context(m_stream->codecpar, m_encoder.get()), "begin a sound track");
}

Result<void> SoundTrack::add(std::span<const std::int16_t> samples, std::int64_t atMs)
{
    const std::int64_t had = m_encoded + std::int64_t(m_waiting.size());
    const std::int64_t gap = atMs * samplesPerSecond / 1000 - had;
    if (gap > (had == 0 ? 0 : shortestGap))
        m_waiting.resize(m_waiting.size() + std::size_t(std::min(gap, longestGap)));
    for (const std::int16_t sample : samples)
        m_waiting.push_back(float(sample) / 32768);
    return encodeWholeFrames();
}

Result<void> SoundTrack::finish()
{
    if (!m_encoder)
        return {};
    m_waiting.resize(std::size_t(m_encoder->frame_size));
    TRY(encodeWholeFrames());
    return encode(nullptr);
}

Result<void> SoundTrack::encodeWholeFrames()
{
    const int size = m_encoder->frame_size;
    auto next = m_waiting.begin();
    for (; m_waiting.end() - next >= size; next += size) {
        const AvOwned<AVFrame> frame(av_frame_alloc());
        frame->format = m_encoder->sample_fmt;
        frame->nb_samples = size;
        frame->pts = m_encoded + m_encoder->initial_padding; // a fragmented file has no time before zero
        av_channel_layout_default(&frame->ch_layout, 1);
        TRY(avChecked(av_frame_get_buffer(frame.get(), 0), "make room for sound"));
        std::copy_n(next, size, reinterpret_cast<float *>(frame->data[0]));
        TRY(encode(frame.get()));
        m_encoded += size;
    }
    m_waiting.erase(m_waiting.begin(), next);
    return {};
}

Result<void> SoundTrack::encode(const AVFrame *frame)
{
    TRY(avChecked(avcodec_send_frame(m_encoder.get(), frame), "encode sound"));
    const AvOwned<AVPacket> packet(av_packet_alloc());
    while (avcodec_receive_packet(m_encoder.get(), packet.get()) == 0) {
        packet->stream_index = m_stream->index;
        av_packet_rescale_ts(packet.get(), m_encoder->time_base, m_stream->time_base);
        TRY(avChecked(av_write_frame(m_muxer, packet.get()), "add sound to the video"));
    }
    return {};
}

} // namespace vitrine::codec
