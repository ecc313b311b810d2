// Masks text on its way into the engine's records, which outlast any box and any secret.
#pragma once

#include "boxes/boxes.h"
#include "secrets/vault.h"

namespace vitrine {

class RecordMasking
{
public:
    using Texts = std::vector<std::string>;

    RecordMasking(Vault &vault, Boxes &boxes);

    // Masks every stored secret, then what the box was given, if there is one: only it still knows a value that was
    // replaced or deleted before this engine started, and the settings in /work/.sbx/env. Fails if a box that holds
    // secrets does not answer.
    void mask(const BoxPtr &box, Texts texts, const Done<Texts> &done);

private:
    void askBox(const BoxPtr &box, const Texts &texts, const Done<Texts> &done);

    Vault &m_vault;
    Boxes &m_boxes;
};

// Whether `masked` is `text` with nothing changed but parts replaced by ****.
bool isMaskedFormOf(std::string_view masked, std::string_view text);

} // namespace vitrine
