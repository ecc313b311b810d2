// The whole timeline of one box, oldest first, kept current from events.
#pragma once

#include "protocol/event_types.h"
#include "ui/session/snapshot.h"

#include <QAbstractListModel>

#include <unordered_map>

namespace vitrine::ui {

class Session;

class StepModel : public QAbstractListModel
{
    Q_OBJECT

public:
    StepModel(Session &session, std::string boxId, QObject *parent);

    Session &session() const { return m_session; }
    const std::string &boxId() const { return m_boxId; }
    bool isLoaded() const { return m_isLoaded; }
    const std::vector<Step> &steps() const { return m_steps; }
    // Two selections: the steps that kept a picture or a recording, and those that kept a recording.
    QAbstractItemModel *pictured() const { return m_pictured; }
    QAbstractItemModel *recorded() const { return m_recorded; }
    // These two are for this model and its selections alike.
    QModelIndex indexIn(const QAbstractItemModel *rows, const std::string &stepId) const;
    static const Step &stepAt(const QModelIndex &index);

    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;

signals:
    // After any change.
    void changed();
    // To a step that had none.
    void pictureAdded();

private:
    void reload();
    void loadPage(int ticket, const std::string &cursor);
    void show(std::vector<Step> newestFirst);
    void put(const Step &step);

    Session &m_session;
    std::string m_boxId;
    std::vector<Step> m_steps;
    std::unordered_map<std::string, int> m_rows;
    std::vector<Step> m_loaded; // the pages so far, newest first
    Snapshot<Step> m_load;
    bool m_isLoaded = false;
    QAbstractItemModel *m_pictured;
    QAbstractItemModel *m_recorded;
};

} // namespace vitrine::ui
