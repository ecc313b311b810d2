#include "recipes/recipe_plan.h"

#include "core/text.h"
#include "images/digest.h"
#include "protocol/image_names.h"

#include <algorithm>
#include <map>

namespace vitrine {
namespace {

constexpr int maxImagesOfAgents = 50;
constexpr std::size_t maxValueBytes = 32 << 10;
constexpr std::string_view nameCharacters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";

Error inRecipe(Error error)
{
    error.code = ErrorCode::InvalidArgument;
    error.message.insert(0, "recipe.json: ");
    return error;
}

std::string expanded(std::string_view text, std::map<std::string, std::string> &variables)
{
    std::string value;
    for (std::size_t at = 0; value.size() < maxValueBytes && (at = text.find('$')) != std::string_view::npos;) {
        value += text.substr(0, at);
        text.remove_prefix(at + 1);
        const std::size_t brace = text.starts_with('{') ? 1 : 0;
        const std::string_view name = text.substr(brace, text.substr(brace).find_first_not_of(nameCharacters));
        if (name.empty() || (brace == 1 && !text.substr(name.size() + 1).starts_with('}'))) {
            value += '$';
            text.remove_prefix(text.starts_with('$') ? 1 : 0);
            continue;
        }
        value += variables[std::string(name)];
        text.remove_prefix(name.size() + 2 * brace);
    }
    return value.append(text);
}

} // namespace

Result<RecipePlan> planRecipe(const std::string &name, std::string_view text)
{
    Result<RecipeSettings> settings = fromJsonText<RecipeSettings>(text, Reading::Arguments);
    if (!settings)
        return inRecipe(settings.error());
    RecipePlan plan{settings.take()};
    const Result<std::string> base = imageName(plan.base);
    if (!base)
        return inRecipe(base.error());
    if ((plan.base = *base) == name)
        return invalidArgument(concat("The image ", inQuotes(name), " cannot be its own base."),
                               "Choose another name.");
    for (const auto &[variable, value] : plan.environment) {
        if (variable.empty() || variable.find_first_not_of(nameCharacters) != std::string::npos)
            return inRecipe(invalidArgument(concat(inQuotes(variable), " cannot name a variable."),
                                            "Use letters, digits and underscores."));
    }
    if (plan.network.empty() && plan.allow.empty())
        return plan;
    const Result<NetworkMode> mode = fromJson<NetworkMode>(plan.network.empty() ? "allowlist" : plan.network);
    if (!mode)
        return inRecipe(invalidArgument(concat(R"("network" cannot be )", inQuotes(plan.network), '.'),
                                        "Use internet, offline or allowlist."));
    plan.policy = NetworkPolicy{*mode, plan.allow};
    return plan;
}

StringMap recipeEnvironment(StringMap ofBase, const StringMap &ofRecipe, const std::vector<std::string> &visible)
{
    std::map<std::string, std::string> variables;
    for (const std::string &entry : visible)
        variables[entry.substr(0, entry.find('='))] = entry.substr(entry.find('=') + 1);
    for (const auto &variable : ofRecipe) {
        std::string value = expanded(variable.second, variables);
        variables[variable.first] = value;
        std::erase_if(ofBase, [&variable](const auto &earlier) { return earlier.first == variable.first; });
        ofBase.emplace_back(variable.first, std::move(value));
    }
    return ofBase;
}

std::string recipeKey(const RecipePlan &plan, const std::string &baseVersion, const std::string &archiveDigest)
{
    return digestOf(
        Json::array({plan.base, baseVersion, archiveDigest, toJson(plan.environment), toJson(plan.policy)}).dump());
}

Result<void> requireOpenToAgents(const std::string &name, const std::vector<ImageInfo> &images,
                                 const std::string &defaultImage)
{
    const auto exists = [](const ImageInfo &image) { return image.status != ImageState::Failed; };
    const auto same = std::find_if(images.begin(), images.end(),
                                   [&](const ImageInfo &image) { return image.name == name && exists(image); });
    if ((same != images.end() && !same->byAgent) || name == imageName(defaultImage).valueOr("")) {
        return Error{ErrorCode::Forbidden, concat("Only the person may replace the image ", inQuotes(name), '.'),
                     "Choose another name."};
    }
    // Whoever starts a box by such a name expects what the registry has, or what has that digest.
    if (const Result<ImageReference> parts = ImageReference::parse(name);
        parts && (!parts->digest.empty() || name.starts_with(parts->registry + '/'))) {
        return Error{ErrorCode::Forbidden,
                     concat("Only the person may make ", inQuotes(name), ", which names a registry or a digest."),
                     "Choose a plain name."};
    }
    const auto count = std::count_if(images.begin(), images.end(),
                                     [&](const ImageInfo &image) { return image.byAgent && exists(image); });
    if (same == images.end() && count >= maxImagesOfAgents) {
        return Error{ErrorCode::NoCapacity, concat("Agents have built ", count, " images, which is the limit."),
                     "Use the name of one of them, or ask the person to run `vitrine image prune --all`."};
    }
    return {};
}

} // namespace vitrine
