// One build of a recipe, from its first step to the end of its box. Its continuations keep it alive.
#pragma once

#include "images/image_work.h"
#include "recipes/recipe_builds.h"
#include "recipes/recipe_plan.h"

namespace vitrine {

class RecipeRun : public std::enable_shared_from_this<RecipeRun>
{
public:
    RecipeRun(const RecipeBuilds::Parts &parts, ImageWork &work, RecipePlan plan, Requester requester);

    // One of these, once.
    void start(Image base);
    void copy(Image twin);

private:
    template<class T>
    Done<T> then(void (RecipeRun::*next)(const T &));

    void startBox(const Json &staged);
    void runScript(const StartResult &started);
    void stopLeftovers(const ExecResult &result);
    void save(const Proc & = {});
    void noticeStep(const StepEvent &event);
    void abort(Error reason);
    void end(const Result<void> &outcome);
    std::string layer() const;

    RecipeBuilds::Parts m_parts;
    ImageWork &m_work;
    RecipePlan m_plan;
    Requester m_requester;
    Image m_base;
    std::vector<std::string> m_argv;
    BoxPtr m_box;
    std::optional<Error> m_aborted;
    Registration m_steps;
    Registration m_boxEnding;
};

} // namespace vitrine
