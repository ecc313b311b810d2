#include "secrets/record_masking.h"

#include "protocol/boxd_messages.h"

#include <algorithm>

namespace vitrine {
namespace {

constexpr Millis boxPatience = 10s;

bool holdsSecrets(const BoxPtr &box)
{
    return box && requireRunning(*box) && !box->secrets.empty();
}

} // namespace

RecordMasking::RecordMasking(Vault &vault, Boxes &boxes)
    : m_vault(vault)
    , m_boxes(boxes)
{}

// In this order, so that a box is never sent a secret that it was not given.
void RecordMasking::mask(const BoxPtr &box, Texts texts, const Done<Texts> &done)
{
    m_vault.whenLoaded([this, box, texts = std::move(texts), done]() mutable {
        for (std::string &text : texts)
            text = m_vault.masks().apply(text);
        const bool isLongEnough = std::any_of(
            texts.begin(), texts.end(), [](const std::string &text) { return text.size() >= Masks::minCharacters; });
        if (isLongEnough && box && requireRunning(*box))
            askBox(box, texts, done);
        else
            done(std::move(texts));
    });
}

// The texts include the person's words to the agent, so the box may hide parts of them but not write any.
void RecordMasking::askBox(const BoxPtr &box, const Texts &texts, const Done<Texts> &done)
{
    const auto answered = [texts, isRequired = holdsSecrets(box), done](Result<boxd::MaskTexts> reply) {
        if (reply && std::equal(reply->texts.begin(), reply->texts.end(), texts.begin(), texts.end(), isMaskedFormOf))
            return done(std::move(reply->texts));
        if (!isRequired)
            return done(texts);
        done(Error{ErrorCode::Unavailable, "The box did not mask its secrets in this call's text, so nothing was done.",
                   "Check its status and call again. Stopping it, and calls without text, work regardless."});
    };
    TRY_ASYNC(answered, m_boxes.boxd(*box))->call(boxd::MaskTexts{texts}, boxPatience, answered);
}

// Stars of the text's own cannot be told from those of a replacement beside them, so a run counts as one gap.
bool isMaskedFormOf(std::string_view masked, std::string_view text)
{
    std::size_t gap = masked.find(Masks::replacement);
    if (gap == std::string_view::npos || !text.starts_with(masked.substr(0, gap)))
        return masked == text;
    text.remove_prefix(gap);
    for (;;) {
        masked.remove_prefix(std::min(masked.find_first_not_of('*', gap), masked.size()));
        gap = masked.find(Masks::replacement);
        if (gap == std::string_view::npos)
            return text.ends_with(masked);
        const std::size_t at = text.find(masked.substr(0, gap));
        if (at == std::string_view::npos)
            return false;
        text.remove_prefix(at + gap);
    }
}

} // namespace vitrine
