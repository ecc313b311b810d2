#include "cli/image_wait.h"

#include "client/web_socket.h"
#include "core/files.h"
#include "core/text.h"
#include "protocol/event_types.h"
#include "protocol/image_names.h"
#include "protocol/procs_types.h"

#include <poll.h>
#include <sys/ioctl.h>

namespace vitrine::cli {
namespace {

constexpr std::string_view clearLine = "\r\x1b[K";
constexpr int maxStreamAttempts = 50;
constexpr int streamPauseMs = 100;

std::size_t columns()
{
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 10 ? size.ws_col : 80;
}

// "Pulling" and "pulled"
std::pair<const char *, const char *> wordsFor(ImageKind kind)
{
    if (kind == ImageKind::Pulled)
        return {"Pulling", "pulled"};
    return kind == ImageKind::Imported ? std::pair("Importing", "imported") : std::pair("Building", "built");
}

Result<std::vector<ImageInfo>> imagesIn(Client &client, const ServerEvent &event)
{
    if (event.type == events::reset)
        return TRY(client.call(operations::images, {})).images;
    if (event.type == events::image)
        return std::vector{TRY(fromJsonText<ImageInfo>(event.data))};
    return std::vector<ImageInfo>();
}

Result<void> copyScriptOutput(const Endpoint &endpoint, const std::string &boxId)
{
    const std::unique_ptr<WebSocketClient> socket =
        TRY(WebSocketClient::open(endpoint, operations::stream, toJson(StreamRequest{boxId, recipeExecId})));
    for (pollfd readable{socket->fd(), POLLIN, 0};; poll(&readable, 1, -1)) {
        for (const MessageStream::Message &message : TRY(socket->receive())) {
            if (message.isText) {
                const Json last = TRY(Json::parse(message.bytes));
                return last["type"].toString() == "exit" ? Result<void>() : errorFromJson(last["error"]);
            }
            TRY(writeAll(STDERR_FILENO, std::string_view(message.bytes).substr(message.bytes.empty() ? 0 : 1)));
        }
        socket->flush();
    }
}

// The box is announced just before its command exists. A script that has ended, with its box, is not shown.
void showScript(const Endpoint &endpoint, const std::string &boxId)
{
    for (int attempt = 0; attempt < maxStreamAttempts; ++attempt) {
        if (const Result<void> shown = copyScriptOutput(endpoint, boxId);
            shown || shown.error().code != ErrorCode::NotFound)
            return;
        poll(nullptr, 0, streamPauseMs);
    }
}

} // namespace

void ProgressLine::show(std::string_view text, std::int64_t stage)
{
    const bool isNew = std::exchange(m_stage, stage) != stage;
    if (isatty(STDERR_FILENO) != 0)
        (void)writeAll(STDERR_FILENO, concat(clearLine, oneLine(text, columns() - 1)));
    else if (isNew)
        (void)writeAll(STDERR_FILENO, oneLine(text, 400) + '\n');
}

void ProgressLine::clear()
{
    if (isatty(STDERR_FILENO) != 0 && std::exchange(m_stage, -1) >= 0)
        (void)writeAll(STDERR_FILENO, clearLine);
}

Result<ImageInfo> awaitImage(Client &client, const std::string &name)
{
    ProgressLine progress;
    ImageInfo latest;
    std::string shownBox;
    TRY(client.followEvents([&](const ServerEvent &event) -> Result<bool> {
        if (event.type == events::reset)
            latest = {.kind = latest.kind};
        for (ImageInfo &image : TRY(imagesIn(client, event))) {
            if (image.name == name)
                latest = std::move(image);
        }
        if (latest.status != ImageState::Building)
            return false;
        const int percent = latest.percent.value_or(0);
        progress.show(concat(wordsFor(latest.kind).first, " the ", name, " image: ", percent, "% ", latest.progress),
                      percent / 10);
        if (!latest.boxId.empty() && std::exchange(shownBox, latest.boxId) != latest.boxId) {
            progress.clear();
            showScript(client.endpoint(), shownBox);
        }
        return true;
    }));
    // A rebuild that fails leaves the earlier image ready, and says why beside it.
    if (latest.status == ImageState::Ready && latest.problem.empty())
        return latest;
    const bool isBuiltIn = latest.kind == ImageKind::BuiltIn && !latest.name.empty();
    return Error{ErrorCode::ImageNotReady,
                 concat("The ", name, " image was not ", wordsFor(latest.kind).second, ". ",
                        latest.problem.empty() ? "It was removed meanwhile." : latest.problem),
                 isBuiltIn ? concat("When the cause is gone, run vitrine image build ", name, ".") : ""};
}

Result<void> awaitImageFor(Client &client, const std::string &name, const Error &refusal)
{
    for (const ImageInfo &image : TRY(client.call(operations::images, {})).images) {
        if (name.empty() ? refusal.message.find(inQuotes(image.name)) != std::string::npos
                         : image.name == imageName(name).valueOr("")) {
            TRY(awaitImage(client, image.name));
            return {};
        }
    }
    return refusal;
}

} // namespace vitrine::cli
