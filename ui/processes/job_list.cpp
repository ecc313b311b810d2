#include "ui/processes/job_list.h"

#include "ui/screen/socket_bridge.h"
#include "ui/session/session.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/table.h"

#include <QWebSocket>

#include <algorithm>
#include <utility>

namespace vitrine::ui {
namespace {

constexpr std::size_t maxWatches = 32;
constexpr std::int64_t beyondAllOutput = std::int64_t{1} << 50; // after 1LL, lupdate loses the namespace
constexpr qint64 maxExitMessageBytes = 64 << 10;

JobState endOf(const Proc &job)
{
    if (job.endReason == EndReason::Stopped)
        return {Tr::tr("Stopped")};
    if (job.endReason == EndReason::OutOfMemory)
        return {Tr::tr("Out of memory"), Tone::Bad};
    if (job.endReason == EndReason::OutputLimit)
        return {Tr::tr("Too much output"), Tone::Bad};
    if (job.endReason == EndReason::DiskFull)
        return {Tr::tr("Out of disk space"), Tone::Bad};
    if (!job.signal.empty())
        return {Tr::tr("Ended by %1").arg(plainLine(job.signal, 20)), Tone::Bad};
    if (job.exitCode.value_or(0) != 0)
        return {Tr::tr("Failed with exit code %1").arg(job.exitCode.value_or(0)), Tone::Bad};
    return {Tr::tr("Finished")};
}

} // namespace

JobState stateOf(const Proc &job)
{
    if (job.stillRunning.value_or(false))
        return {job.ready.value_or(false) ? Tr::tr("Ready") : Tr::tr("Running"), Tone::Good, true};
    return job.leftoverChildren ? JobState{Tr::tr("Left processes running"), Tone::Good, true} : endOf(job);
}

JobList::JobList(Session &session, std::string boxId)
    : m_session(session)
    , m_boxId(std::move(boxId))
{
    m_soon.setSingleShot(true);
    connect(&m_soon, &QTimer::timeout, this, &JobList::reload);
    connect(&session.stream(), &EventStream::stepChanged, this, [this](const StepEvent &event) {
        if (event.boxId == m_boxId && event.step.ok)
            reloadSoon();
    });
    connect(&session, &Session::stateChanged, this, [this] {
        m_watches.clear();
        if (m_session.state() == Session::State::Connected)
            reloadSoon();
    });
}

JobList::~JobList() = default;

void JobList::setActive(bool active)
{
    if (std::exchange(m_isActive, active) == active)
        return;
    m_watches.clear();
    reload();
}

void JobList::reloadSoon()
{
    if (m_isActive && !m_soon.isActive())
        m_soon.start(200ms);
}

void JobList::reload()
{
    m_request.reset();
    if (!m_isActive)
        return;
    m_request = std::make_unique<QObject>();
    m_session.client().call(operations::procs, {.id = m_boxId}, m_request.get(), [this](Result<ProcsResult> listed) {
        m_problem = listed ? std::nullopt : std::optional(listed.error());
        if (listed) {
            beginResetModel();
            m_jobs = std::move(listed->procs).value_or(std::vector<Proc>());
            std::reverse(m_jobs.begin(), m_jobs.end());
            m_isLoaded = true;
            endResetModel();
            watchEnds();
        }
        emit loaded();
    });
}

void JobList::watchEnds()
{
    std::map<std::string, std::unique_ptr<QWebSocket>> watches;
    for (const Proc &running : m_jobs) {
        if (!running.stillRunning.value_or(false) || watches.size() == maxWatches)
            continue;
        if (auto known = m_watches.extract(running.bgId)) {
            watches.insert(std::move(known));
            continue;
        }
        QWebSocket &socket = *(watches[running.bgId] = std::make_unique<QWebSocket>());
        connect(&socket, &QWebSocket::textMessageReceived, this, &JobList::reloadSoon);
        connect(&socket, &QWebSocket::binaryMessageReceived, &socket, &QWebSocket::abort); // only a lying box has any
        const StreamRequest request{.id = m_boxId, .bgId = running.bgId, .offset = beyondAllOutput, .passive = true};
        openSocket(socket, m_session.client().request(operations::stream, toJson(request)), maxExitMessageBytes);
    }
    m_watches = std::move(watches);
}

int JobList::rowOf(const std::string &bgId) const
{
    const auto found =
        std::find_if(m_jobs.begin(), m_jobs.end(), [&bgId](const Proc &one) { return one.bgId == bgId; });
    return found == m_jobs.end() ? -1 : int(found - m_jobs.begin());
}

int JobList::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_jobs.size());
}

int JobList::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : Count;
}

QVariant JobList::data(const QModelIndex &index, int role) const
{
    const Proc &shown = job(index.row());
    if (role == toneRole)
        return int(index.column() == Purpose ? Tone::Text
                   : index.column() == State ? stateOf(shown).tone
                                             : Tone::Muted);
    if (role != Qt::DisplayRole)
        return {};
    if (index.column() == State)
        return stateOf(shown).text;
    if (index.column() == Started)
        return shown.startedAt ? clockText(*shown.startedAt) : QString();
    const QString note = plainLine(shown.note.value_or(""));
    return note.isEmpty() ? plainLine(shown.cmd.value_or("")) : note;
}

QVariant JobList::headerData(int section, Qt::Orientation, int role) const
{
    if (role != Qt::DisplayRole)
        return {};
    return section == Purpose ? Tr::tr("Background command") : section == State ? Tr::tr("State") : Tr::tr("Started");
}

} // namespace vitrine::ui
