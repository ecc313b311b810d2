#include "screen/input_plan.h"

#include "core/text.h"

#include <algorithm>

namespace vitrine {
namespace {

constexpr std::size_t maxActions = 200;
constexpr std::int64_t maxCharacters = 10'000;
constexpr std::int64_t maxWaitMs = 120'000;
constexpr std::size_t summaryCharacters = 500;

std::int64_t lengthOf(std::string_view text)
{
    return std::count_if(text.begin(), text.end(), [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
}

std::string placeOf(const ScreenPoint &point)
{
    return concat(point.x, ',', point.y);
}

std::string wordsFor(const InputAction &action, Actor actor)
{
    if (const std::optional<Click> &click = action.click) {
        return concat(click->button == MouseButton::Left ? "" : concat(nameOf(click->button), ' '), "click ",
                      placeOf(*click), click->count > 1 ? concat(" x", click->count) : "");
    }
    if (action.move)
        return "move " + placeOf(*action.move);
    if (action.drag)
        return concat("drag ", placeOf(*action.drag), " to ", placeOf({action.drag->toX, action.drag->toY}));
    if (action.scroll)
        return "scroll at " + placeOf(*action.scroll);
    if (action.waitMs)
        return concat("wait ", *action.waitMs, " ms");
    if (actor == Actor::Human)
        return "keys";
    if (action.key)
        return "key " + *action.key;
    const std::int64_t length = lengthOf(*action.type);
    return concat("type ", length, length == 1 ? " character" : " characters");
}

} // namespace

Result<void> checkActions(const std::vector<InputAction> &actions)
{
    if (actions.empty() || actions.size() > maxActions)
        return invalidArgument(concat("\"actions\" has ", actions.size(), " items."),
                               concat("Give 1 to ", maxActions, "."));
    std::int64_t characters = 0;
    std::int64_t waitMs = 0;
    for (std::size_t index = 0; index < actions.size(); ++index) {
        const InputAction &action = actions[index];
        if (toJson(action).members().size() != 1)
            return invalidArgument(concat("actions[", index, "] must have exactly one member."),
                                   "Use one of click, move, drag, scroll, type, key and waitMs.");
        if (action.scroll && action.scroll->dx == 0 && action.scroll->dy == 0)
            return invalidArgument(concat("actions[", index, "] scrolls nowhere."), "Give dx or dy.");
        characters += lengthOf(action.type.value_or(""));
        waitMs += action.waitMs.value_or(0);
    }
    if (characters > maxCharacters)
        return Error{ErrorCode::TooLarge, concat("One call can type at most ", maxCharacters, " characters."),
                     "Split the text, or write it to a file with a command."};
    if (waitMs > maxWaitMs)
        return invalidArgument(concat("One call can wait at most ", maxWaitMs, " ms in all."), "Split the actions.");
    return {};
}

std::string summaryOf(const std::vector<InputAction> &actions, Actor actor)
{
    std::vector<std::string> words;
    words.reserve(actions.size());
    for (const InputAction &action : actions)
        words.push_back(wordsFor(action, actor));
    return oneLine(join(words, "; "), summaryCharacters);
}

} // namespace vitrine
