#include "ui/processes/job_log.h"

#include "core/text.h"
#include "ui/terminal/job_link.h"
#include "ui/terminal/terminal_view.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/layouts.h"

namespace vitrine::ui {
namespace {

constexpr std::int64_t maxBacklogBytes = 512 << 10;

} // namespace

JobLog::JobLog(const EngineClient &client, const std::string &boxId, const Proc &job, QWidget *parent)
    : QWidget(parent)
    , m_client(client)
    , m_request{.id = boxId, .bgId = job.bgId}
    , m_view(new TerminalView(m_emulator, Tr::tr("The command's output"), "jobLog", this))
{
    m_view->setReadOnly(true);
    setLayout(column({m_view}, 0));
}

JobLog::~JobLog()
{
    delete m_view; // before its emulator
}

void JobLog::follow(const Proc &job)
{
    m_tail = job.logTail.value_or("");
    const std::int64_t earliest = job.outputBytes.value_or(0) - maxBacklogBytes;
    if (m_hasEnded || !isVisible() || (m_link && m_request.offset >= earliest))
        return;
    if (m_request.offset < earliest) {
        m_request.offset = earliest;
        m_isInCutLine = true;
        remark(Tr::tr("Earlier output is in %1.").arg(plainLine(job.logPath)));
    }
    m_link = std::make_unique<JobLink>(m_client, m_request);
    connect(m_link.get(), &JobLink::output, this, &JobLog::take);
    connect(m_link.get(), &JobLink::ended, this, [this](const Result<ExecResult> &end) {
        m_hasEnded = true;
        if (!end && !m_hasOutput)
            take(m_tail);
        if (!end)
            remark(plainLine(end.error().message));
        else if (!m_hasOutput)
            remark(Tr::tr("It printed nothing."));
    });
}

void JobLog::hideEvent(QHideEvent *)
{
    m_link.reset();
}

// No terminal has turned its line feeds into new lines.
void JobLog::take(std::string_view bytes)
{
    m_request.offset += std::int64_t(bytes.size());
    m_hasOutput = true;
    if (const std::size_t end = bytes.find('\n'); std::exchange(m_isInCutLine, false) && end != std::string_view::npos)
        bytes.remove_prefix(end + 1);
    const QByteArray lines = QByteArray(bytes.data(), qsizetype(bytes.size())).replace('\n', "\r\n");
    m_emulator.feed({lines.constData(), std::size_t(lines.size())});
}

void JobLog::remark(const QString &text)
{
    m_emulator.feed(concat("\x18", m_emulator.cursor().x() > 0 ? "\r\n" : "", "\x1b[0;3;38;5;246m", text.toStdString(),
                           "\x1b[m\r\n"));
}

} // namespace vitrine::ui
