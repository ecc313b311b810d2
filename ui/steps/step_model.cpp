#include "ui/steps/step_model.h"

#include "ui/media/clip.h"
#include "ui/session/session.h"
#include "ui/text/plain.h"
#include "ui/text/step_wording.h"

#include <QSortFilterProxyModel>

#include <algorithm>

namespace vitrine::ui {
namespace {

constexpr int pageSize = 250; // parsed on the UI thread, so small enough not to be felt

class Selection : public QSortFilterProxyModel
{
public:
    Selection(bool (*accepts)(const Step &), StepModel *steps)
        : QSortFilterProxyModel(steps)
        , m_accepts(accepts)
        , m_steps(*steps)
    {
        setSourceModel(steps);
    }

protected:
    bool filterAcceptsRow(int row, const QModelIndex &) const override { return m_accepts(m_steps.steps()[row]); }

private:
    bool (*m_accepts)(const Step &);
    const StepModel &m_steps;
};

bool hasRecording(const Step &step)
{
    return recordedSeconds(step).has_value();
}

} // namespace

StepModel::StepModel(Session &session, std::string boxId, QObject *parent)
    : QAbstractListModel(parent)
    , m_session(session)
    , m_boxId(std::move(boxId))
    , m_pictured(new Selection(hasPicture, this))
    , m_recorded(new Selection(hasRecording, this))
{
    connect(&session, &Session::stale, this, &StepModel::reload);
    connect(&session.stream(), &EventStream::stepChanged, this, [this](const StepEvent &event) {
        if (event.boxId != m_boxId)
            return;
        m_load.note(event.step);
        put(event.step);
        emit changed();
    });
    if (session.state() == Session::State::Connected)
        reload();
}

const Step &StepModel::stepAt(const QModelIndex &index)
{
    const auto *proxy = qobject_cast<const QAbstractProxyModel *>(index.model());
    const QModelIndex own = proxy ? proxy->mapToSource(index) : index;
    return static_cast<const StepModel *>(own.model())->m_steps[own.row()];
}

QModelIndex StepModel::indexIn(const QAbstractItemModel *rows, const std::string &stepId) const
{
    const auto known = m_rows.find(stepId);
    const QModelIndex own = known == m_rows.end() ? QModelIndex() : index(known->second);
    const auto *proxy = qobject_cast<const QAbstractProxyModel *>(rows);
    return proxy ? proxy->mapFromSource(own) : own;
}

int StepModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_steps.size());
}

QVariant StepModel::data(const QModelIndex &index, int role) const
{
    if (role == Qt::DisplayRole)
        return stepTitle(stepAt(index));
    if (role == Qt::AccessibleDescriptionRole)
        return stepDetail(stepAt(index));
    if (role == Qt::ToolTipRole)
        return plainToolTip(stepTitle(stepAt(index)) + '\n' + stepDetail(stepAt(index)));
    return {};
}

void StepModel::reload()
{
    m_loaded.clear();
    loadPage(m_load.begin(), {});
}

void StepModel::loadPage(int ticket, const std::string &cursor)
{
    m_session.client().call(
        operations::steps, {m_boxId, cursor, pageSize}, this, [this, ticket](Result<StepPage> page) {
            if (!m_load.isCurrent(ticket))
                return;
            if (!page) {
                m_load.finish();
                if (page.error().code != ErrorCode::Unavailable) // that has a banner already, and ends in a reload
                    emit m_session.refused(page.error());
                return;
            }
            const bool isFirst = m_loaded.empty();
            std::move(page->steps.begin(), page->steps.end(), std::back_inserter(m_loaded));
            if (!page->nextCursor.empty()) {
                loadPage(ticket, page->nextCursor);
                if (isFirst && m_steps.empty()) { // the newest steps need not wait for the oldest
                    show(m_loaded);
                    emit changed();
                }
                return;
            }
            m_isLoaded = true;
            show(std::exchange(m_loaded, {}));
            for (const Step &missed : m_load.finish())
                put(missed);
            emit changed();
        });
}

void StepModel::show(std::vector<Step> newestFirst)
{
    beginResetModel();
    m_steps = std::move(newestFirst);
    std::ranges::reverse(m_steps);
    m_rows.clear();
    for (const Step &step : m_steps)
        m_rows.emplace(step.id, int(m_rows.size()));
    endResetModel();
}

void StepModel::put(const Step &step)
{
    if (const auto known = m_rows.find(step.id); known != m_rows.end()) {
        const bool hadPicture = hasPicture(std::exchange(m_steps[known->second], step));
        emit dataChanged(index(known->second), index(known->second));
        if (hasPicture(step) && !hadPicture)
            emit pictureAdded();
        return;
    }
    beginInsertRows({}, rowCount(), rowCount());
    m_rows.emplace(step.id, rowCount());
    m_steps.push_back(step);
    endInsertRows();
}

} // namespace vitrine::ui
