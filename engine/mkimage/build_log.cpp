#include "mkimage/build_log.h"

#include "core/text.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace vitrine {
namespace {

constexpr std::size_t maxLogBytes = 8 << 20;

// In apt's "pmstatus:libc6:amd64:42.5000:Unpacking libc6" the package's name may hold a colon, and the text may too.
std::optional<double> aptPercent(const std::vector<std::string_view> &fields)
{
    for (std::size_t i = 2; i < fields.size(); ++i) {
        double percent = 0;
        const char *end = fields[i].data() + fields[i].size();
        if (std::from_chars(fields[i].data(), end, percent).ptr == end && percent >= 0 && percent <= 100)
            return percent;
    }
    return std::nullopt;
}

bool mentions(std::string_view text, std::initializer_list<std::string_view> phrases)
{
    return std::any_of(phrases.begin(), phrases.end(),
                       [&](std::string_view phrase) { return text.find(phrase) != std::string_view::npos; });
}

// Some of apt's messages quote a mirror's address whole, and the cause of a failure is shown to agents.
std::string withoutLogins(std::string_view line)
{
    std::string text(line);
    for (std::size_t start = text.find("://"); start != std::string::npos; start = text.find("://", start)) {
        start += 3;
        const std::size_t at = text.substr(start, text.find_first_of("/ ", start) - start).rfind('@');
        if (at != std::string::npos)
            text.erase(start, at + 1);
    }
    return text;
}

// The first error is the cause; the later ones are its echoes on the way out.
std::string firstError(std::string_view text)
{
    const std::vector<std::string_view> lines = split(text, '\n');
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (lines[i].starts_with("dpkg: error") && i + 1 < lines.size())
            return concat(lines[i], lines[i + 1]);
        // When a script fails, mmdebstrap says only that; the script said why just before.
        if (lines[i].starts_with("E: setup failed") && i > 0 && !lines[i - 1].starts_with("I: "))
            return std::string(lines[i - 1]);
        if (lines[i].starts_with("E: "))
            return std::string(lines[i].substr(3));
    }
    return lines.empty() ? "The build ended without a word" : std::string(lines.back());
}

} // namespace

void BuildLog::add(std::string_view line)
{
    const std::vector<std::string_view> fields = split(line, ':');
    if (line.starts_with("stage:") && fields.size() > 1) {
        enterStage(fields[1], fields.back());
    } else if (line.starts_with("dlstatus:") || line.starts_with("pmstatus:")) {
        if (const std::optional<double> percent = aptPercent(fields))
            followApt(line.starts_with("dl"), *percent);
    } else {
        // mmdebstrap installs the essential packages with dpkg alone, so apt has nothing to say about them.
        if (m_step == Step::BaseInstall && m_baseActions > 0
            && (line.starts_with("Unpacking ") || line.starts_with("Setting up ")))
            advance(m_step, double(++m_baseActionsDone) / double(m_baseActions));
        if (m_text.size() > maxLogBytes)
            m_text.erase(0, maxLogBytes / 2);
        m_text.append(withoutLogins(line)).push_back('\n');
    }
}

void BuildLog::enterStage(std::string_view name, std::string_view packages)
{
    constexpr std::array<std::pair<std::string_view, Step>, 6> stages{{{"lists", Step::Lists},
                                                                       {"base-download", Step::BaseDownload},
                                                                       {"base-install", Step::BaseInstall},
                                                                       {"packages", Step::Download},
                                                                       {"configure", Step::Configure},
                                                                       {"save", Step::Save}}};
    for (const auto &[stage, step] : stages) {
        if (stage == name)
            advance(step, 0);
    }
    m_baseActions = 2 * std::clamp<std::int64_t>(parseInteger(packages).value_or(0), 0, 100000);
}

void BuildLog::followApt(bool downloading, double percent)
{
    if (downloading && (m_step == Step::Lists || m_step == Step::BaseDownload || m_step == Step::Download))
        advance(m_step, percent / 100);
    else if (!downloading && (m_step == Step::Download || m_step == Step::Install))
        advance(Step::Install, percent / 100);
}

void BuildLog::advance(Step step, double fraction)
{
    if (step < m_step)
        return;
    const double base = m_basePercent;
    const double rest = 99 - base;
    const std::array<std::pair<double, const char *>, 9> starts{{{0, "Preparing"},
                                                                 {0, "Reading the package lists"},
                                                                 {base * 0.2, "Downloading the base system"},
                                                                 {base * 0.45, "Installing the base system"},
                                                                 {base, "Downloading packages"},
                                                                 {base + rest * 0.25, "Installing packages"},
                                                                 {base + rest * 0.92, "Configuring the image"},
                                                                 {base + rest * 0.97, "Saving the image"},
                                                                 {99, ""}}};
    const auto &[from, phase] = starts.at(std::size_t(step));
    const double to = starts.at(std::size_t(step) + 1).first;
    m_step = step;
    m_phase = phase;
    m_percent = std::max(m_percent, int(from + (to - from) * std::min(fraction, 1.0)));
}

Error BuildLog::failure(const std::string &logFile) const
{
    const std::string seeLog = concat("The build's log is ", logFile, '.');
    if (mentions(m_text, {"No space left on device", "Disk quota exceeded", "enough free space"})) {
        return {ErrorCode::Unavailable, "The disk that holds the images is full.",
                concat("Free some space, or set VITRINE_IMAGES to a folder on another disk. ", seeLog)};
    }
    std::string cause = oneLine(firstError(m_text), 400);
    if (!cause.ends_with('.'))
        cause += '.';
    if (mentions(cause, {"npm registry"})) {
        return {ErrorCode::Unavailable, cause,
                concat("Check the network, or name a registry or a proxy in ~/.npmrc. ", seeLog)};
    }
    const bool fromMirror = mentions(cause, {"Failed to fetch", "The repository", "Release file", "Unable to locate"});
    return {ErrorCode::Unavailable, concat(m_phase, " failed: ", cause),
            fromMirror ? concat("Check the network, or set debianMirror in settings.json. ", seeLog) : seeLog};
}

} // namespace vitrine
