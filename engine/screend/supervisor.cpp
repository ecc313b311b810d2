#include "screend/supervisor.h"

#include "core/files.h"
#include "core/text.h"

#include <array>
#include <csignal>
#include <sys/signalfd.h>
#include <sys/wait.h>

namespace vitrine::screend {
namespace {

constexpr std::size_t lastWordsBytes = 400;

std::string describeEnd(int status)
{
    return WIFEXITED(status) ? concat("exited with code ", WEXITSTATUS(status))
                             : concat("was ended by ", signalName(WTERMSIG(status)));
}

} // namespace

Result<std::unique_ptr<Supervisor>> Supervisor::create(EventLoop &loop)
{
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGCHLD, SIGTERM, SIGINT, SIGPIPE})
        sigaddset(&signals, signal);
    TRY(checked(sigprocmask(SIG_BLOCK, &signals, nullptr), "block signals"));
    UniqueFd fd = TRY(checkedFd(signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK), "wait for signals"));
    return std::make_unique<Supervisor>(loop, std::move(fd));
}

Supervisor::Supervisor(EventLoop &loop, UniqueFd signals)
    : m_loop(loop)
    , m_signals(std::move(signals))
    , m_signalWatch(loop.whenReadable(m_signals.get(), [this] { handleSignal(); }))
{}

void Supervisor::endAll() const
{
    for (const auto &[pid, program] : m_programs)
        program.child.sendSignal(SIGKILL);
}

Result<void> Supervisor::start(std::string name, Command command, Ended ended)
{
    Pipe output = TRY(makePipe());
    setNonBlocking(output.read.get());
    command.descriptors.emplace_back(STDOUT_FILENO, output.write.get());
    command.descriptors.emplace_back(STDERR_FILENO, output.write.get());
    Child child = TRY(spawn(command));

    Program &program = m_programs[child.pid];
    program = {std::move(name), std::move(child), std::move(ended), std::move(output.read)};
    program.outputWatch = m_loop.whenReadable(program.output.get(), [&program] { program.readOutput(); });
    return {};
}

void Supervisor::Program::readOutput()
{
    std::array<char, 64 << 10> buffer{}; // all that a pipe holds
    const ssize_t count = read(output.get(), buffer.data(), buffer.size());
    if (count == 0)
        outputWatch.reset();
    if (count > 0)
        lastWords = std::string(utf8Tail(lastWords.append(buffer.data(), count), lastWordsBytes));
}

void Supervisor::handleSignal()
{
    signalfd_siginfo signal{};
    if (read(m_signals.get(), &signal, sizeof signal) != sizeof signal)
        return;
    if (signal.ssi_signo == SIGCHLD)
        reap();
    else if (signal.ssi_signo != SIGPIPE)
        m_loop.quit();
}

void Supervisor::reap()
{
    int status = 0;
    for (pid_t pid = 0; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
        const auto entry = m_programs.extract(pid);
        if (!entry)
            continue;
        Program &program = entry.mapped();
        program.readOutput();
        const std::string words = oneLine(program.lastWords, lastWordsBytes);
        program.ended(concat(program.name, ' ', describeEnd(status), words.empty() ? "." : ". It said: ", words));
    }
}

} // namespace vitrine::screend
