// A command's output as plain text.
#pragma once

#include <QString>

#include <string_view>

namespace vitrine::ui {

// Without colours and other escape sequences, and with only the last state of a line that was drawn again and again,
// as a progress bar is. Other control characters are spelled out.
QString terminalText(std::string_view output);

} // namespace vitrine::ui
