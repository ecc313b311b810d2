#include "boxd/job_io.h"

#include "boxd/output_pipes.h"
#include "boxd/plain_file.h"
#include "boxd/terminal.h"

#include <sys/stat.h>

namespace vitrine::boxd {
namespace {

constexpr std::int64_t maxLead = 1 << 20;

} // namespace

JobIo::JobIo(EventLoop &loop, WriteLog &writeLog, const Masks &masks, std::function<void()> changed)
    : m_loop(loop)
    , m_writeLog(writeLog)
    , m_masks(masks)
    , m_changed(std::move(changed))
{}

Result<void> JobIo::logTo(const std::string &path)
{
    const Result<void> made = makeSbxFolder();
    Result<UniqueFd> log = made ? createPlainFile(path, 0644) : made.error();
    if (!log && log.error().code == ErrorCode::Internal)
        return Error{ErrorCode::Conflict, log.error().message,
                     "Remove whatever is in the way of the folder /work/.sbx/logs."};
    m_log = TRY(std::move(log));
    return {};
}

Result<std::array<UniqueFd, 3>> JobIo::open(const JobSpec &spec)
{
    m_room = spec.maxOutputBytes;
    if (spec.background) {
        m_logPath = logPathOf(spec.id);
        TRY(logTo(m_logPath));
    }
    OutputSource::Listener listener{[this](OutputStream stream, std::string_view bytes) { receive(stream, bytes); },
                                    [this] {
                                        flushFilters();
                                        m_log.reset();
                                        if (m_terminal && m_input)
                                            m_input->close();
                                        m_changed();
                                    }};
    auto descriptors = spec.terminal ? openTerminal(spec, std::move(listener)) : openPipes(spec, std::move(listener));
    if (descriptors && m_input)
        m_input->write(spec.input, !spec.keepsInputOpen, {});
    return descriptors;
}

Result<std::array<UniqueFd, 3>> JobIo::openTerminal(const JobSpec &spec, OutputSource::Listener listener)
{
    auto terminal = std::make_unique<Terminal>(m_loop, std::move(listener));
    m_terminal = terminal.get();
    m_source = std::move(terminal);
    const UniqueFd peer = TRY(m_terminal->open(*spec.terminal));
    m_input.emplace(m_loop, TRY(m_terminal->openKeyboard()), true);
    std::array<UniqueFd, 3> descriptors;
    for (UniqueFd &descriptor : descriptors)
        descriptor = TRY(duplicate(peer.get()));
    return descriptors;
}

Result<std::array<UniqueFd, 3>> JobIo::openPipes(const JobSpec &spec, OutputSource::Listener listener)
{
    auto pipes = std::make_unique<OutputPipes>(m_loop, m_writeLog, std::move(listener));
    std::array<UniqueFd, 3> descriptors;
    descriptors[STDOUT_FILENO] = TRY(pipes->open(OutputStream::Out));
    descriptors[STDERR_FILENO] = TRY(pipes->open(OutputStream::Err));
    m_source = std::move(pipes);
    if (spec.keepsInputOpen) {
        Pipe pipe = TRY(makePipe());
        fchmod(pipe.read.get(), 0666);
        m_input.emplace(m_loop, std::move(pipe.write), false);
        descriptors[STDIN_FILENO] = std::move(pipe.read);
    } else {
        // From a file, a command may read as much of its input as it likes, and nobody has to feed it.
        descriptors[STDIN_FILENO] =
            TRY(spec.inputFile ? openFile(pathOfFd(spec.inputFile->get()), O_RDONLY) : duplicate(STDIN_FILENO));
    }
    return descriptors;
}

void JobIo::receive(OutputStream stream, std::string_view bytes)
{
    if (m_isFinished && m_logPath.empty())
        return;
    m_passedLimit = m_passedLimit || std::int64_t(bytes.size()) > m_room;
    bytes = bytes.substr(0, m_room);
    m_room -= std::int64_t(bytes.size());
    if (m_log)
        (void)writeAll(m_log.get(), bytes);
    filter(stream, bytes, false);
    updatePause();
    m_changed();
}

void JobIo::filter(OutputStream stream, std::string_view bytes, bool isLast)
{
    Filter &state = m_filters[indexOf(stream)];
    std::string joined;
    if (!m_masks.isEmpty() || !state.unfinished.empty()) {
        joined = state.unfinished + state.masked.feed(m_masks, bytes, isLast);
        bytes = joined;
    }
    const std::size_t whole = bytes.size() - (isLast ? 0 : unfinishedCharacter(bytes));
    state.unfinished = bytes.substr(whole);
    m_output.append(stream, bytes.substr(0, whole));
}

void JobIo::flushFilters()
{
    filter(OutputStream::Out, {}, true);
    filter(OutputStream::Err, {}, true);
}

void JobIo::commandEnded()
{
    if (m_terminal)
        m_terminal->commandEnded();
}

void JobIo::finish()
{
    if (m_source)
        m_source->drain();
    if (m_logPath.empty())
        flushFilters();
    m_isFinished = true;
    if (m_input)
        m_input->close();

    updatePause();
}

void JobIo::discard()
{
    commandEnded();
    finish();
    if (!m_logPath.empty())
        unlink(m_logPath.c_str());
}

Registration JobIo::pace(std::int64_t offset)
{
    const auto pacer = m_pacers.insert(offset);
    updatePause();
    return Registration([this, pacer] {
        m_pacers.erase(pacer);
        updatePause();
    });
}

void JobIo::updatePause()
{
    if (m_source)
        m_source->setPaused(!m_isFinished && !m_pacers.empty() && m_output.totalBytes() - *m_pacers.begin() > maxLead);
}

void JobIo::write(std::string bytes, bool isLast, const Done<Empty> &done)
{
    if (m_input)
        return m_input->write(std::move(bytes), isLast, [done] { done(Empty()); });
    if (bytes.empty())
        return done(Empty());
    done(Error{ErrorCode::Conflict, "This command's standard input is closed.",
               "Start it with stream: true to keep that open."});
}

} // namespace vitrine::boxd
