#include "images/recipes.h"

#include "core/log.h"
#include "core/text.h"

#include <algorithm>

namespace vitrine {
namespace {

constexpr std::string_view recipesFolder = "images/";
constexpr std::string_view scriptsFolder = "bootstrap";

// FNV-1a. The key only has to notice an edit: recipes are part of the program, and nobody can choose them.
std::string keyOf(const std::vector<Resource> &files)
{
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const Resource &file : files) {
        for (const unsigned char byte : concat(file.path, '\0', file.content.size(), '\0', file.content))
            hash = (hash ^ byte) * 0x100000001b3;
    }
    std::string bytes;
    for (; bytes.size() < sizeof hash; hash >>= 8)
        bytes += char(hash & 0xff);
    return toHex(bytes);
}

Result<Recipe> readRecipe(const std::vector<Resource> &resources, const std::string &name, std::size_t depth)
{
    const std::string folder = concat(recipesFolder, name, '/');
    const auto file = std::find_if(resources.begin(), resources.end(),
                                   [&](const Resource &entry) { return entry.path == folder + "recipe.json"; });
    if (file == resources.end() || depth > resources.size())
        return invalidArgument(concat("The recipe ", inQuotes(name), " is missing, or extends itself."));
    Result<Recipe> parsed = fromJsonText<Recipe>(file->content, Reading::Arguments);
    if (!parsed)
        return invalidArgument(concat(file->path, ": ", parsed.error().message));

    Recipe recipe = parsed.take();
    recipe.name = name;
    if (!recipe.extends.empty()) {
        const Recipe base = TRY(readRecipe(resources, recipe.extends, depth + 1));
        recipe.layers = base.layers;
        for (const auto &variable : base.environment) {
            const auto sameName = [&](const auto &own) { return own.first == variable.first; };
            if (std::none_of(recipe.environment.begin(), recipe.environment.end(), sameName))
                recipe.environment.push_back(variable);
        }
    }
    recipe.layers.push_back(name);

    for (const Resource &entry : resources) {
        const auto holdsEntry = [&](std::string_view part) {
            return entry.path.starts_with(concat(recipesFolder, part, '/'));
        };
        if (holdsEntry(scriptsFolder) || std::any_of(recipe.layers.begin(), recipe.layers.end(), holdsEntry))
            recipe.files.push_back({entry.path.substr(recipesFolder.size()), entry.content});
    }
    recipe.key = keyOf(recipe.files);
    return recipe;
}

} // namespace

void Recipe::describe(Fields &f)
{
    f.add("description", description).required();
    f.add("extends", extends);
    f.add("environment", environment);
    f.add("basePercent", basePercent).range(1, 99);
}

Result<std::vector<Recipe>> readRecipes(const std::vector<Resource> &resources)
{
    std::vector<Recipe> recipes;
    for (const Resource &entry : resources) {
        const auto parts = split(entry.path, '/');
        if (entry.path.starts_with(recipesFolder) && parts.size() == 3 && parts[2] == "recipe.json")
            recipes.push_back(TRY(readRecipe(resources, std::string(parts[1]), 0)));
    }
    return recipes;
}

const std::vector<Recipe> &builtInRecipes()
{
    static const std::vector<Recipe> recipes = [] {
        const Result<std::vector<Recipe>> read = readRecipes(allResources());
        logFailure(read);
        return read.valueOr({});
    }();
    return recipes;
}

Result<const Recipe *> findRecipe(std::string_view name)
{
    std::vector<std::string> names;
    for (const Recipe &recipe : builtInRecipes()) {
        if (recipe.name == name)
            return &recipe;
        names.push_back(recipe.name);
    }
    return Error{ErrorCode::NotFound, concat("There is no image ", inQuotes(name), '.'),
                 concat("Use one of: ", join(names, ", "), '.')};
}

} // namespace vitrine
