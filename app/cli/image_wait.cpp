#include "cli/image_wait.h"

#include "core/files.h"
#include "core/text.h"
#include "protocol/event_types.h"

#include <sys/ioctl.h>

namespace vitrine::cli {
namespace {

// On a terminal one line is rewritten. In a log, a line is added for each tenth.
class ProgressLine
{
public:
    ~ProgressLine()
    {
        if (m_isTerminal && m_tenth >= 0)
            (void)writeAll(STDERR_FILENO, clearLine);
    }

    void show(const ImageInfo &image)
    {
        const int percent = image.percent.value_or(0);
        const std::string text = concat("Building the ", image.name, " image: ", percent, "% ", image.progress);
        const bool isNewTenth = std::exchange(m_tenth, percent / 10) != percent / 10;
        if (m_isTerminal)
            (void)writeAll(STDERR_FILENO, concat(clearLine, oneLine(text, columns() - 1)));
        else if (isNewTenth)
            (void)writeAll(STDERR_FILENO, oneLine(text, 200) + '\n');
    }

private:
    static constexpr std::string_view clearLine = "\r\x1b[K";

    static std::size_t columns()
    {
        winsize size{};
        return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 10 ? size.ws_col : 80;
    }

    bool m_isTerminal = isatty(STDERR_FILENO) != 0;
    int m_tenth = -1;
};

Result<std::vector<ImageInfo>> imagesIn(Client &client, const ServerEvent &event)
{
    if (event.type == events::reset)
        return TRY(client.call(operations::images, {})).images;
    if (event.type == events::image)
        return std::vector{TRY(fromJsonText<ImageInfo>(event.data))};
    return std::vector<ImageInfo>();
}

} // namespace

Result<ImageInfo> awaitImage(Client &client, const std::string &name)
{
    ProgressLine progress;
    ImageInfo latest;
    TRY(client.followEvents([&](const ServerEvent &event) -> Result<bool> {
        for (ImageInfo &image : TRY(imagesIn(client, event))) {
            if (image.name == name)
                latest = std::move(image);
        }
        if (latest.status == ImageState::Building)
            progress.show(latest);
        return latest.status == ImageState::Building;
    }));
    // A rebuild that fails leaves the earlier image ready, and says why beside it.
    if (latest.status == ImageState::Ready && latest.problem.empty())
        return latest;
    return Error{ErrorCode::ImageNotReady, concat("The ", name, " image was not built. ", latest.problem),
                 concat("When the cause is gone, run vitrine image build ", name, ".")};
}

Result<void> awaitImageFor(Client &client, const std::string &name, const Error &refusal)
{
    for (const ImageInfo &image : TRY(client.call(operations::images, {})).images) {
        if (name.empty() ? refusal.message.find(image.name) != std::string::npos : image.name == name) {
            TRY(awaitImage(client, image.name));
            return {};
        }
    }
    return refusal;
}

} // namespace vitrine::cli
