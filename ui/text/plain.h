// Turns text from an agent or a box into something that is safe to show, and times into words.
#pragma once

#include "core/clock.h"
#include "core/result.h"

#include <QStringList>

namespace vitrine::ui {

// One line, with no control or direction-override characters.
QString plainLine(std::string_view text, int maxCharacters = 300);
// Keeps lines and tabs. Other control and direction-override characters are spelled out, so a command hides nothing.
QString plainBlock(std::string_view text);
// A tooltip guesses whether it holds HTML, so it is always given HTML that shows exactly `text`.
QString plainToolTip(const QString &text);
// The message, then the hint.
QString errorText(const Error &error);
// The parts that are not empty, with dots between them.
QString dotted(QStringList parts);

Timestamp now();
QString durationText(Millis duration); // "0.2 s", "12 s", "3 min"
QString agoText(Timestamp time);       // "just now", "2 min ago"
QString clockText(Timestamp time);     // "14:02", with the date unless it is today

} // namespace vitrine::ui
