// Sends a box's draft. It carries on when its page has gone, and empties the draft only once the engine has it all.
#pragma once

#include "protocol/review_types.h"

namespace vitrine::ui {

class Session;

// A failure is shown to the person, as any refusal is.
void sendAsNote(Session &session, const std::string &boxId);
void sendAsAnswer(Session &session, const std::string &boxId, const std::string &reviewId, Verdict verdict);

} // namespace vitrine::ui
