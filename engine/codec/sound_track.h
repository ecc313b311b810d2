// The voice in a recording: one channel of AAC.
#pragma once

#include "codec/av.h"

#include <span>
#include <vector>

namespace vitrine::codec {

class SoundTrack
{
public:
    // Adds a stream to `muxer`, whose header must not have been written yet.
    Result<void> open(AVFormatContext &muxer);
    // A gap before `atMs` is filled with silence, so that the voice stays with the picture.
    Result<void> add(std::span<const std::int16_t> samples, std::int64_t atMs);
    // Does nothing for a track that was not opened.
    Result<void> finish();

private:
    Result<void> encodeWholeFrames();
    Result<void> encode(const AVFrame *frame);

    AVFormatContext *m_muxer = nullptr;
    AVStream *m_stream = nullptr;
    AvOwned<AVCodecContext> m_encoder;
    std::vector<float> m_waiting;
    std::int64_t m_encoded = 0; // samples
};

} // namespace vitrine::codec
