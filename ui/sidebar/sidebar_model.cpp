#include "ui/sidebar/sidebar_model.h"

#include "ui/text/plain.h"
#include "ui/text/tr.h"

#include <algorithm>

namespace vitrine::ui {
namespace {

std::vector<SidebarRow> rowsFor(const std::vector<BoxSummary> &boxes, const QString &query, bool withStopped)
{
    std::vector<SidebarRow> rows{{SidebarRow::Overview, Tr::tr("Overview")}};
    for (const Group group : allGroups) {
        std::vector<const BoxSummary *> members;
        for (const BoxSummary &box : boxes) {
            if (groupOf(box) == group && boxMatches(box, query))
                members.push_back(&box);
        }
        if (members.empty())
            continue;
        const bool folds = group == Group::Stopped && query.isEmpty();
        rows.push_back({.kind = folds ? SidebarRow::Fold : SidebarRow::Heading,
                        .title = dotted({groupTitle(group), QString::number(members.size())}),
                        .isOpen = withStopped});
        if (folds && !withStopped)
            continue;
        for (const BoxSummary *box : members) {
            const Place::Kind opens = awaitsReview(*box) ? Place::Review : Place::Box;
            rows.push_back({SidebarRow::Box, boxTitle(*box), boxDetail(*box), boxTone(*box), {opens, box->id}});
        }
    }
    if (rows.size() == 1 && !query.isEmpty())
        rows.push_back({SidebarRow::Remark, Tr::tr("No box matches")});
    return rows;
}

} // namespace

void SidebarModel::show(const std::vector<BoxSummary> &boxes, const QString &query, bool withStopped)
{
    std::vector<SidebarRow> rows = rowsFor(boxes, query, withStopped);
    const bool sameRows = std::ranges::equal(rows, m_rows, [](const SidebarRow &left, const SidebarRow &right) {
        return left.kind == right.kind && left.place == right.place;
    });
    if (!sameRows)
        beginResetModel();
    m_rows = std::move(rows);
    if (sameRows)
        emit dataChanged(index(0), index(rowCount() - 1));
    else
        endResetModel();
}

QModelIndex SidebarModel::find(SidebarRow::Kind kind, const std::string &boxId) const
{
    const auto found = std::ranges::find_if(
        m_rows, [&](const SidebarRow &row) { return row.kind == kind && (boxId.empty() || row.place.boxId == boxId); });
    return found == m_rows.end() ? QModelIndex() : index(int(found - m_rows.begin()));
}

int SidebarModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
}

QVariant SidebarModel::data(const QModelIndex &index, int role) const
{
    const SidebarRow &row = at(index);
    if (role == Qt::DisplayRole)
        return row.title;
    if (role == Qt::AccessibleDescriptionRole)
        return row.detail;
    if (role == Qt::ToolTipRole && row.kind == SidebarRow::Box)
        return plainToolTip(row.title + '\n' + row.detail);
    return {};
}

Qt::ItemFlags SidebarModel::flags(const QModelIndex &index) const
{
    if (!index.isValid() || at(index).kind == SidebarRow::Heading || at(index).kind == SidebarRow::Remark)
        return Qt::NoItemFlags;
    return Qt::ItemIsEnabled;
}

} // namespace vitrine::ui
