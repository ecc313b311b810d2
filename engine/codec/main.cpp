// vitrine-codec: records a screen, or reads a picture or a video, for an engine that links no codec itself.
#include "codec/confinement.h"
#include "codec/convert.h"
#include "codec/record.h"
#include "core/files.h"
#include "core/log.h"
#include "core/text.h"
#include "protocol/frames.h"

using namespace vitrine;
using namespace vitrine::codec;

namespace {

Result<Outcome> run(const std::vector<std::string_view> &arguments)
{
    av_log_set_level(AV_LOG_QUIET);
    if (arguments[0] != "convert") {
        const std::int64_t maxBytes = parseInteger(arguments[1]).value_or(0) * (1 << 20);
        TRY(confine(maxBytes));
        return record(maxBytes, arguments[0] == "narrate");
    }
    TRY(confine(defaultReadLimit));
    return convert(TRY(fromJsonText<Conversion>(arguments[1])));
}

} // namespace

int main(int argc, char **argv)
{
    const std::vector<std::string_view> arguments(argv + 1, argv + argc);
    if (arguments.size() != 2 || (arguments[0] != "record" && arguments[0] != "narrate" && arguments[0] != "convert")) {
        logLine("vitrine-codec is started by Vitrine, to record or to convert.");
        return 1;
    }
    Result<Outcome> outcome = run(arguments);
    Frame frame;
    if (outcome) {
        frame.header.set("body", toJson(outcome->report));
        frame.attached.payload = std::move(outcome->payload);
    } else {
        frame.header.set("error", errorToJson(outcome.error()));
    }
    _exit(writeAll(STDOUT_FILENO, encodeFrame(frame)) ? 0 : 1); // without unloading a hundred libraries
}
