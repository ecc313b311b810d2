#include "exec/baseline/plain_lines.h"

#include <algorithm>
#include <utility>

namespace vitrine::baseline {

PlainLines::PlainLines(std::function<void(std::string_view)> take)
    : m_take(std::move(take))
{}

void PlainLines::feed(std::string_view bytes)
{
    while (!bytes.empty()) {
        const char byte = bytes.front();
        std::size_t used = 1;
        if (byte == '\n') {
            finish();
        } else if (byte == '\x1B') {
            m_state = State::Escape;
        } else if (m_state != State::Text) {
            readEscape(byte);
        } else if (byte == '\r') {
            m_overwrites = true;
        } else {
            const auto isSpecial = [](char c) { return c == '\n' || c == '\r' || c == '\x1B'; };
            used = std::find_if(bytes.begin(), bytes.end(), isSpecial) - bytes.begin();
            append(bytes.substr(0, used));
        }
        bytes.remove_prefix(used);
    }
}

void PlainLines::finish()
{
    const std::string_view line = std::string_view(m_line).substr(0, m_line.find_last_not_of(" \t") + 1);
    if (!line.empty())
        m_take(line);
    m_line.clear();
    m_state = State::Text;
    m_overwrites = false;
}

void PlainLines::append(std::string_view text)
{
    if (std::exchange(m_overwrites, false))
        m_line.clear();
    m_line.append(text.substr(0, maxLineBytes - m_line.size()));
}

void PlainLines::readEscape(char byte)
{
    if (m_state == State::Escape && byte == '[') {
        m_state = State::ControlSequence;
    } else if (m_state == State::Escape && byte == ']') {
        m_state = State::TerminalString;
    } else {
        const char lowestFinal = m_state == State::Escape ? '0' : '@';
        if (m_state == State::TerminalString ? byte == '\a' : byte >= lowestFinal)
            m_state = State::Text;
    }
}

} // namespace vitrine::baseline
