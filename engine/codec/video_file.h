// Writes H.264 as fragmented MP4, whole fragments at a time, so that whatever is in the file plays.
#pragma once

#include "codec/sound_track.h"

namespace vitrine::codec {

class VideoFile
{
public:
    VideoFile(int fd, std::int64_t maxBytes)
        : m_fd(fd)
        , m_maxBytes(maxBytes)
    {}

    // For frames like this one.
    Result<void> open(const AVFrame &frame, bool withSound);
    // The frame before it thereby gets its duration, and goes into the fragment.
    Result<void> add(AVFrame &frame, std::int64_t atMs);
    Result<void> addSound(std::span<const std::int16_t> samples, std::int64_t atMs)
    {
        return m_sound.add(samples, atMs);
    }
    // Fails, and leaves the file as it was, if the file would get too large or the disk too full.
    Result<void> writeFragment();
    Result<void> finish();

    std::int64_t lastFrameMs() const { return m_held ? m_held->pts : -1; }
    std::int64_t writtenMs() const { return m_writtenMs; }

private:
    Result<void> release(std::int64_t untilMs);
    Result<void> writeBuffered();

    int m_fd;
    std::int64_t m_maxBytes;
    std::string m_buffered;
    AvOwned<AVCodecContext> m_encoder;
    AvOwned<AVIOContext> m_io;
    AvOwned<AVFormatContext> m_muxer;
    SoundTrack m_sound;
    AvOwned<AVPacket> m_held;
    std::int64_t m_releasedMs = 0;
    std::int64_t m_writtenMs = 0;
    std::int64_t m_writtenBytes = 0;
};

} // namespace vitrine::codec
