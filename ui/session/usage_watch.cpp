#include "ui/session/usage_watch.h"

#include "core/text.h"
#include "protocol/watch_types.h"
#include "ui/session/session.h"

namespace vitrine::ui {
namespace {

constexpr qint64 intervalMs = 1000;
constexpr int busyPercent = 2;

} // namespace

UsageWatch::UsageWatch(Session &session)
    : m_session(session)
{
    m_next.setSingleShot(true);
    connect(&m_next, &QTimer::timeout, this, &UsageWatch::read);
    connect(&session.inventory(), &Inventory::boxesChanged, this, &UsageWatch::readSoon);
}

void UsageWatch::watch(std::vector<std::string> boxIds)
{
    if (std::exchange(m_boxIds, std::move(boxIds)) != m_boxIds)
        readSoon();
}

BoxFigures UsageWatch::figuresOf(const std::string &boxId) const
{
    const auto sample = m_samples.find(boxId);
    return sample == m_samples.end() ? BoxFigures() : BoxFigures{sample->second.cpuPercent, sample->second.memoryMb};
}

void UsageWatch::readSoon()
{
    if (m_boxIds.empty())
        m_next.stop();
    else if (!m_next.isActive() && !m_isReading)
        m_next.start(m_sinceRead.isValid() ? int(qMax<qint64>(0, intervalMs - m_sinceRead.elapsed())) : 0);
}

void UsageWatch::read()
{
    m_isReading = true;
    m_sinceRead.start();
    m_session.client().call(operations::usage, {join(m_boxIds, ",")}, this,
                            [this, asked = m_boxIds](const Result<UsageList> &usage) {
                                m_isReading = false;
                                if (usage)
                                    take(*usage);
                                if (asked != m_boxIds)
                                    readSoon();
                            });
}

void UsageWatch::take(const UsageList &usage)
{
    const qint64 atMs = usage.at.time_since_epoch().count();
    const qint64 passedMs = atMs - std::exchange(m_sampledAtMs, atMs);
    std::map<std::string, Sample> earlier = std::exchange(m_samples, {});
    bool isBusy = false;
    for (const BoxUsage &box : usage.boxes) {
        Sample &sample = m_samples[box.id] = {{std::nullopt, box.memoryMb}, box.cpuSec};
        if (const std::optional<double> before = earlier[box.id].cpuSec; before && box.cpuSec && passedMs > 0)
            sample.cpuPercent = qMax(0, qRound((*box.cpuSec - *before) * 100'000 / double(passedMs)));
        const BoxSummary *summary = m_session.inventory().find(box.id);
        const bool needsSecondSample = box.cpuSec && !sample.cpuPercent;
        isBusy = isBusy || needsSecondSample || sample.cpuPercent >= busyPercent || (summary && summary->activity);
    }
    if (isBusy)
        readSoon();
    emit changed();
}

} // namespace vitrine::ui
