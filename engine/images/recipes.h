// The recipes of the built-in images, from resources/images.
#pragma once

#include "core/fields.h"
#include "resources.h"

namespace vitrine {

struct Recipe
{
    std::string name;
    std::string description;
    std::string extends; // the recipe whose packages, files and environment this one adds to
    StringMap environment;
    int basePercent = 50; // the share of a build that Debian's essential packages take, which paces the progress

    std::vector<std::string> layers; // the recipes to apply, this one last
    std::vector<Resource> files;     // all that a build reads, by their paths below resources/images
    std::string key;                 // changes with any of those files

    void describe(Fields &f);
};

// Every images/NAME/recipe.json among `resources`.
Result<std::vector<Recipe>> readRecipes(const std::vector<Resource> &resources);

const std::vector<Recipe> &builtInRecipes();
// Fails with NotFound, naming the images that exist.
Result<const Recipe *> findRecipe(std::string_view name);

} // namespace vitrine
