// Cuts a program's output into the lines that a terminal would show, in bounded memory.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace vitrine::baseline {

// Escape sequences, text that a carriage return overwrites, and white space at a line's end are dropped.
class PlainLines
{
public:
    static constexpr std::size_t maxLineBytes = 16 << 10; // the rest of a longer line is dropped

    explicit PlainLines(std::function<void(std::string_view)> take);

    void feed(std::string_view bytes);
    // Gives out a last line that has no newline.
    void finish();

private:
    enum class State { Text, Escape, ControlSequence, TerminalString };

    void append(std::string_view text);
    void readEscape(char byte);

    std::function<void(std::string_view)> m_take;
    std::string m_line;
    State m_state = State::Text;
    bool m_overwrites = false;
};

} // namespace vitrine::baseline
