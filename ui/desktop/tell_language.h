// Keeps the engine's setting `language` at the person's, so that agents are asked to write in it.
#pragma once

namespace vitrine::ui {

class Session;

// A choice in the app always reaches the engine. Otherwise, a language that something else has set there stays.
void keepEngineToldOfLanguage(Session &session);

} // namespace vitrine::ui
