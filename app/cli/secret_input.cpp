#include "cli/secret_input.h"

#include "client/saved_text.h"
#include "core/files.h"
#include "core/text.h"

#include <array>
#include <csignal>
#include <poll.h>
#include <sys/signalfd.h>
#include <termios.h>

namespace vitrine::cli {
namespace {

// More than any setting allows, so that the engine's refusal, which names its limit, is the usual one.
constexpr std::size_t maxInputBytes = 1 << 20;
// A terminal drops what is typed beyond this on one line.
constexpr std::size_t terminalLineBytes = 4095;

// Turns the terminal's echo off. A signal that would end the program waits until the echo is back.
class Silence
{
public:
    Silence()
    {
        sigemptyset(&m_signals);
        for (const int signal : {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGTSTP})
            sigaddset(&m_signals, signal);
        sigprocmask(SIG_BLOCK, &m_signals, &m_earlierSignals);
        tcgetattr(STDIN_FILENO, &m_earlier);
        termios silent = m_earlier;
        silent.c_lflag = (silent.c_lflag & ~tcflag_t{ECHO}) | ECHONL | ICANON;
        tcsetattr(STDIN_FILENO, TCSANOW, &silent);
    }
    Silence(const Silence &) = delete;
    Silence &operator=(const Silence &) = delete;
    ~Silence()
    {
        // Flushing keeps the rest of a paste from reaching the shell.
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &m_earlier);
        sigprocmask(SIG_SETMASK, &m_earlierSignals, nullptr);
    }

    // False if a signal comes, or the time passes, first.
    bool awaitInput(int milliseconds) const
    {
        const UniqueFd signals(signalfd(-1, &m_signals, SFD_CLOEXEC));
        std::array<pollfd, 2> watched{{{STDIN_FILENO, POLLIN, 0}, {signals.get(), POLLIN, 0}}};
        return TEMP_FAILURE_RETRY(poll(watched.data(), watched.size(), milliseconds)) > 0 && watched[1].revents == 0;
    }

private:
    termios m_earlier{};
    sigset_t m_signals{};
    sigset_t m_earlierSignals{};
};

Result<std::string> prompt(const std::string &name)
{
    const Silence silence;
    TRY(writeAll(STDERR_FILENO, concat("Value of ", name, " (not shown): ")));
    std::string line(terminalLineBytes + 1, '\0');
    if (!silence.awaitInput(-1))
        return invalidArgument("No value was entered.", "Run the command again.");
    const ssize_t count = read(STDIN_FILENO, line.data(), line.size());
    TRY(checked(count, "read the terminal"));
    line.resize(count);
    constexpr int restOfPasteMs = 50;
    if (line.size() > terminalLineBytes || silence.awaitInput(restOfPasteMs))
        return invalidArgument("The prompt takes one line of less than 4 KB.", "Give this value with --file.");
    return line;
}

Result<std::string> readInput(const std::string &name, const std::string &path)
{
    const bool isFile = !path.empty() && path != "-";
    if (!isFile && isatty(STDIN_FILENO))
        return prompt(name);
    const UniqueFd file = TRY(isFile ? openFile(path, O_RDONLY) : duplicate(STDIN_FILENO));
    Result<std::string> bytes = readAll(file.get(), maxInputBytes);
    if (!bytes) {
        return Error{bytes.error().code, concat(isFile ? path : "Standard input", ": ", bytes.error().message),
                     "Give a small text file that holds only the value."};
    }
    return bytes;
}

} // namespace

Result<std::string> readSecretText(const std::string &path)
{
    std::string text = TRY(textAsMeant(TRY(readInput("the settings", path))));
    if (validUtf8(text) != text || text.find('\0') != std::string::npos)
        return invalidArgument(concat(path, " is not UTF-8 text."), "Save it as UTF-8.");
    return text;
}

Result<std::string> readSecretValue(const std::string &name, const std::string &path, bool exact)
{
    std::string value = TRY(readInput(name, path));
    if (!exact)
        value = TRY(textAsMeant(std::move(value)));
    // JSON would carry such bytes as U+FFFD, and the secret would silently be another.
    if (validUtf8(value) != value || value.find('\0') != std::string::npos)
        return invalidArgument("The value is not UTF-8 text.", "Save it as UTF-8. Encode binary data with base64.");
    // Around one line, they are far more often a slip than a part of the value.
    if (const std::string_view core = trimmed(value);
        !exact && core != value && core.find('\n') == std::string_view::npos) {
        return invalidArgument("The value has spaces or blank lines around it.",
                               "Remove them, or pass --exact to store every byte as it is.");
    }
    return value;
}

} // namespace vitrine::cli
