// Reads pictures and videos that nobody vouches for. The work is done by vitrine-codec, which can reach nothing else.
#pragma once

#include "core/process.h"
#include "protocol/codec_messages.h"
#include "store/served_files.h"

#include <deque>

namespace vitrine {

// A PNG or a JPEG within what MCP clients accept: under 1 MB in base64, and at most 2,000 pixels a side.
struct ModelPicture
{
    std::string mimeType;
    std::string bytes;
    int width = 0;
    int height = 0;
    double atSec = 0; // in a video
};

struct Transcoded
{
    // Of the original: image/png, image/jpeg, image/gif, image/webp, video/mp4 or video/webm.
    std::string mimeType;
    Screenshot picture;     // the original's size and, if asked for, the PNG and the thumbnail of its last frame
    double durationSec = 0; // 0 for a still
    std::vector<ModelPicture> frames; // evenly spread over a video, ending on its last frame
    std::string cutShort;             // see codec::Report
};

// One run of vitrine-codec. Destroying it ends the program.
class CodecRun
{
public:
    // `output` is for `record`. `done` is called in a later turn, and may destroy the run.
    static Result<std::unique_ptr<CodecRun>> start(EventLoop &loop, std::vector<std::string> arguments, int input,
                                                   int output, Done<Transcoded> done);
    explicit CodecRun(Child child);
    ~CodecRun();

    void killAfter(EventLoop &loop, Millis delay);

private:
    Child m_child;
    Registration m_exitWatch;
    Registration m_deadline;
};

// What cannot be read fails with InvalidArgument.
class Transcoder
{
public:
    explicit Transcoder(EventLoop &loop);

    // A PNG that already fits comes back at once, as it is.
    void fitForModel(std::string picture, const Done<ModelPicture> &done);
    // Any picture as a PNG with its thumbnail, ready for ServedFiles::saveScreenshot().
    void screenshotOf(std::string_view picture, const Done<Screenshot> &done);
    // A picture or a video: its size and duration, and whatever `wanted` asks for.
    void convert(std::string_view bytes, const codec::Conversion &wanted, const Done<Transcoded> &done);
    void convertFile(const std::string &path, const codec::Conversion &wanted, const Done<Transcoded> &done);

private:
    struct Job
    {
        UniqueFd input;
        codec::Conversion wanted;
        Done<Transcoded> done;
    };

    void runNext();

    EventLoop &m_loop;
    std::deque<Job> m_waiting;
    std::map<std::uint64_t, std::unique_ptr<CodecRun>> m_running;
    std::uint64_t m_lastKey = 0;
};

// From the header alone. Nothing if it is not a PNG.
std::optional<std::pair<std::uint32_t, std::uint32_t>> pngSize(std::string_view bytes);

} // namespace vitrine
