// Stands between a box's output and libvterm, which trusts its input: too many arguments overrun its memory, and some
// sequences make it loop for ever. Only whole characters and known sequences of bounded size pass. No string sequence
// does, so nothing that a box prints reaches the clipboard, a title or a link.
#pragma once

#include <string>
#include <string_view>

namespace vitrine::ui {

class EscapeFilter
{
public:
    // libvterm ignores "erase the scrollback", so that comes out as a sequence with this final byte instead.
    static constexpr char eraseHistory = 'z';

    // Appends to `out`. The bytes may be cut anywhere.
    void feed(std::string_view bytes, std::string &out);

private:
    enum class State { Ground, Escape, Sequence, String };

    void takeText(unsigned char byte, std::string &out);
    void takeCharacter(char32_t character, std::string_view bytes, std::string &out);
    void finishEscape(char last, std::string &out);
    void finishSequence(char last, std::string &out) const;

    State m_state = State::Ground;
    std::string m_pending;    // of the sequence under way
    std::string m_unfinished; // of a character
    std::string m_previous;   // the character that a repeat repeats
    int m_marks = 0;          // since that character
};

} // namespace vitrine::ui
