#include "ui/network/network_rows.h"

#include "ui/text/plain.h"
#include "ui/text/sizes.h"
#include "ui/text/tr.h"
#include "ui/theme/icons.h"
#include "ui/widgets/table.h"

#include <algorithm>

namespace vitrine::ui {
namespace {

QString destinationText(const NetworkEntry &entry)
{
    return entry.host.empty() ? Tr::tr("Other destinations") : plainLine(entry.destination());
}

bool isRefusedByName(const NetworkEntry &entry)
{
    return !entry.host.empty()
           && (entry.refusal == NetworkRefusal::Offline || entry.refusal == NetworkRefusal::NotListed);
}

bool isAllowedSince(const NetworkEntry &entry, const NetworkPolicy &policy)
{
    return isRefusedByName(entry)
           && std::any_of(policy.allow.begin(), policy.allow.end(), [&](const std::string &rule) {
                  return rule == entry.host || rule == entry.destination()
                         || (rule.starts_with("*.") && entry.host.ends_with(rule.substr(1)));
              });
}

QString outcomeText(const NetworkEntry &entry, const NetworkPolicy &policy)
{
    if (entry.outcome == NetworkOutcome::Refused)
        return isAllowedSince(entry, policy) ? Tr::tr("Allowed since") : Tr::tr("Refused");
    if (entry.outcome == NetworkOutcome::Failed)
        return Tr::tr("Not reached");
    return entry.port == 0 ? Tr::tr("Looked up") : Tr::tr("Reached");
}

} // namespace

void NetworkRows::setLog(NetworkLog log)
{
    beginResetModel();
    m_log = std::move(log);
    endResetModel();
}

int NetworkRows::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_log.entries.size());
}

int NetworkRows::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QString NetworkRows::text(const NetworkEntry &entry, int column) const
{
    switch (column) {
    case Destination:
        return destinationText(entry);
    case Outcome:
        return outcomeText(entry, m_log.network);
    case Traffic:
        if (entry.bytesSent + entry.bytesReceived == 0)
            return {};
        return QString("↑ %1   ↓ %2").arg(bytesText(entry.bytesSent), bytesText(entry.bytesReceived));
    case StepNote:
        return plainLine(entry.stepNote);
    default:
        return clockText(entry.lastAt);
    }
}

QVariant NetworkRows::data(const QModelIndex &index, int role) const
{
    const NetworkEntry &entry = m_log.entries[index.row()];
    if (role == Qt::DisplayRole)
        return text(entry, index.column());
    if (role == toneRole)
        return int(index.column() > Outcome ? Tone::Muted : Tone::Text);
    if (role != Qt::DecorationRole || index.column() != Outcome)
        return {};
    if (entry.outcome == NetworkOutcome::Refused)
        return isAllowedSince(entry, m_log.network) ? icon(Icon::Check) : icon(Icon::Blocked, Tone::Bad);
    return entry.outcome == NetworkOutcome::Failed ? icon(Icon::Warning, Tone::Attention)
                                                   : icon(Icon::Success, Tone::Good);
}

QVariant NetworkRows::headerData(int section, Qt::Orientation, int role) const
{
    if (role != Qt::DisplayRole)
        return {};
    return QStringList{Tr::tr("Destination"), Tr::tr("Outcome"), Tr::tr("Traffic"), Tr::tr("Step"), Tr::tr("Time")}
        .value(section);
}

QString policyTitle(const NetworkPolicy &policy)
{
    if (policy.mode == NetworkMode::Internet)
        return Tr::tr("Internet");
    return policy.mode == NetworkMode::Offline ? Tr::tr("Offline") : Tr::tr("Allowed names only");
}

QString policyDetail(const NetworkPolicy &policy)
{
    if (policy.mode == NetworkMode::Internet)
        return Tr::tr("Public addresses, but not this computer or its local network");
    QStringList names;
    for (const std::string &rule : policy.allow)
        names << plainLine(rule);
    return names.isEmpty() ? Tr::tr("No name is allowed") : names.join(", ");
}

bool canAllow(const NetworkEntry &entry, const NetworkPolicy &policy)
{
    return isRefusedByName(entry) && !isAllowedSince(entry, policy);
}

QString entryExplanation(const NetworkEntry &entry, const NetworkPolicy &policy)
{
    const QString name = destinationText(entry);
    if (isAllowedSince(entry, policy))
        return Tr::tr("%1 was refused then, and is allowed now. The AI has to try again.").arg(name);
    if (entry.refusal == NetworkRefusal::Offline)
        return Tr::tr("%1 was refused, because the box was offline.").arg(name);
    if (entry.refusal == NetworkRefusal::NotListed)
        return Tr::tr("%1 was refused, because it is not among the allowed names.").arg(name);
    if (entry.refusal == NetworkRefusal::PrivateAddress)
        return Tr::tr("%1 was refused, because it is a private address. Settings has the exceptions.").arg(name);
    if (entry.outcome != NetworkOutcome::Allowed)
        return Tr::tr("%1 was not reached: %2").arg(name, plainLine(entry.reason));
    return Tr::tr("%n connection(s) to %1 sent %2 and received %3.", nullptr, int(entry.connections))
        .arg(name, bytesText(entry.bytesSent), bytesText(entry.bytesReceived));
}

} // namespace vitrine::ui
