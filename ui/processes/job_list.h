// A box's background commands, newest first, kept current without polling: a step announces each start, and a stream
// that skips all output announces each end.
#pragma once

#include "protocol/procs_types.h"
#include "ui/theme/theme.h"

#include <QAbstractTableModel>
#include <QTimer>

#include <map>
#include <memory>
#include <optional>
#include <vector>

class QWebSocket;

namespace vitrine::ui {

class Session;

struct JobState
{
    QString text;
    Tone tone = Tone::Muted;
    bool canStop = false;
};
JobState stateOf(const Proc &job);

class JobList : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { Purpose, State, Started, Count };

    JobList(Session &session, std::string boxId);
    ~JobList() override;

    // It asks nothing of the box while it is not.
    void setActive(bool active);
    void reload();
    bool isLoaded() const { return m_isLoaded; }
    const std::optional<Error> &problem() const { return m_problem; }
    const Proc &job(int row) const { return m_jobs.at(row); }
    // -1 if there is none.
    int rowOf(const std::string &bgId) const;

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    // With the rows, or with a problem.
    void loaded();

private:
    void reloadSoon();
    void watchEnds();

    Session &m_session;
    std::string m_boxId;
    std::vector<Proc> m_jobs;
    std::optional<Error> m_problem;
    std::map<std::string, std::unique_ptr<QWebSocket>> m_watches;
    std::unique_ptr<QObject> m_request; // an earlier answer is dropped with this
    QTimer m_soon;
    bool m_isActive = false;
    bool m_isLoaded = false;
};

} // namespace vitrine::ui
