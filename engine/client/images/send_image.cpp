#include "client/images/send_image.h"

#include "client/images/folder_tar.h"
#include "core/files.h"
#include "core/text.h"
#include "protocol/image_names.h"
#include "tree/entries.h"

#include <filesystem>

namespace vitrine {
namespace {

constexpr std::size_t pieceBytes = 256 << 10;
constexpr std::size_t maxSettingsBytes = 4096; // they travel in a URL

bool isFolder(const std::string &path)
{
    return exists(path + "/.");
}

std::string ownNameOf(const std::string &path)
{
    const std::filesystem::path whole = std::filesystem::path(absolutePath(path)).lexically_normal();
    return (whole.has_filename() ? whole : whole.parent_path()).filename();
}

// A shell takes a byte order mark and carriage returns for parts of words.
std::string asUnixText(std::string_view text)
{
    text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    std::string clean;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (!text.substr(i).starts_with("\r\n"))
            clean += text[i];
    }
    return clean;
}

Result<std::string> readText(const std::string &path)
{
    std::string text = TRY(readFile(path));
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
        return invalidArgument(concat(path, " is in UTF-16."), "Save it as UTF-8.");
    return asUnixText(text);
}

Result<std::string> readSettings(const std::string &folder)
{
    const std::string path = folder + "/recipe.json";
    if (!exists(path)) {
        return Error{ErrorCode::NotFound, concat("There is no recipe.json in ", inQuotes(folder), '.'),
                     R"(Write one, such as {"base": "stdlib"}, beside a setup.sh or a folder named files.)"};
    }
    const Result<RecipeSettings> settings = fromJsonText<RecipeSettings>(TRY(readText(path)), Reading::Arguments);
    if (!settings)
        return invalidArgument(concat(path, ": ", settings.error().message), settings.error().hint);
    std::string text = toJson(*settings).dump();
    if (text.size() > maxSettingsBytes)
        return invalidArgument(concat(path, " holds more than ", maxSettingsBytes, " bytes."),
                               "Move some into setup.sh.");
    return text;
}

Result<void> sendWhole(int file, const FolderTar::Write &write)
{
    std::string piece(pieceBytes, '\0');
    for (;;) {
        const ssize_t count = TEMP_FAILURE_RETRY(read(file, piece.data(), piece.size()));
        TRY(checked(count, "read the archive"));
        if (count == 0)
            return {};
        TRY(write({piece.data(), std::size_t(count)}));
    }
}

} // namespace

Result<ImageInfo> sendArchive(Client &client, const std::string &path, ImportImageRequest request,
                              const std::function<void(std::int64_t)> &progress)
{
    const bool isLayout = path != "-" && isFolder(path);
    if (isLayout && !exists(path + "/index.json") && !exists(path + "/manifest.json")) {
        return invalidArgument(concat(inQuotes(path), " is a folder, but no OCI layout: it has no index.json."),
                               "Give an archive. To build a recipe, use `vitrine image build`.");
    }
    const UniqueFd file = TRY(path == "-" ? duplicate(STDIN_FILENO) : openFile(path, O_RDONLY));
    if (isatty(file.get()) != 0)
        return invalidArgument("Standard input is a terminal.", "Pipe an archive into it, or name a file.");
    if (request.fileName.empty() && path != "-")
        request.fileName = validUtf8(ownNameOf(path));

    const auto produce = [&](const HttpConnection::Write &write) -> Result<void> {
        std::int64_t sent = 0;
        const FolderTar::Write counted = [&](std::string_view piece) {
            if (progress)
                progress(sent += std::int64_t(piece.size()));
            return write(piece);
        };
        if (!isLayout)
            return sendWhole(file.get(), counted);
        FolderTar tar(counted);
        TRY(tar.addFolder(path));
        return tar.finish();
    };
    return fromJson<ImageInfo>(TRY(client.upload(operations::importImage, toJson(request), produce)));
}

Result<ImageInfo> sendRecipe(Client &client, const std::string &path, const std::string &name, bool force)
{
    const std::string folder =
        !isFolder(path) && lastNameOf(path) == "recipe.json" ? parentOf(absolutePath(path)) : path;
    const RecipeRequest request{name.empty() ? nameFromFile(ownNameOf(folder)) : name, TRY(readSettings(folder)),
                                force};
    if (request.name.empty())
        return invalidArgument("The folder's name cannot name an image.", "Give the image a name.");
    const std::string scriptPath = folder + "/setup.sh";
    const std::optional<std::string> script =
        exists(scriptPath) ? std::optional(TRY(readText(scriptPath))) : std::nullopt;

    const auto produce = [&](const HttpConnection::Write &write) -> Result<void> {
        FolderTar tar(write);
        TRY(tar.addFolder(folder, {"recipe.json", "setup.sh"}));
        if (script)
            TRY(tar.addFile("setup.sh", *script, 0755));
        return tar.finish();
    };
    return fromJson<ImageInfo>(TRY(client.upload(operations::buildRecipe, toJson(request), produce)));
}

} // namespace vitrine
