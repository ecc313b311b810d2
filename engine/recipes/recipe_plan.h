// What a recipe asks for, and whether its sender may have it. Pure functions.
#pragma once

#include "protocol/box_types.h"
#include "protocol/image_types.h"

namespace vitrine {

struct RecipePlan : RecipeSettings
{
    std::optional<NetworkPolicy> policy;
};

// `text` is recipe.json.
Result<RecipePlan> planRecipe(const std::string &name, std::string_view text);
// The base's variables with the recipe's over them. $NAME and ${NAME} stand for what `visible` or an earlier variable
// of the recipe gives, and $$ for a dollar sign.
StringMap recipeEnvironment(StringMap ofBase, const StringMap &ofRecipe, const std::vector<std::string> &visible);
// Changes with anything that the result depends on, except what the script downloads.
std::string recipeKey(const RecipePlan &plan, const std::string &baseVersion, const std::string &archiveDigest);

// An agent may add images, and replace those that agents made. The person's boxes trust the others.
Result<void> requireOpenToAgents(const std::string &name, const std::vector<ImageInfo> &images,
                                 const std::string &defaultImage);

} // namespace vitrine
