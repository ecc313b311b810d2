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

    const std::vector<Step> &steps() const { return m_steps; }
    // The steps that kept a picture.
    QAbstractItemModel *pictured() const { return m_pictured; }
    // For an index of either model.
    static const Step &stepAt(const QModelIndex &index);

    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;

signals:
    // After any change.
    void changed();

private:
    void reload();
    void loadPage(int ticket, const std::string &cursor);
    void showLoaded();
    void put(const Step &step);

    Session &m_session;
    std::string m_boxId;
    std::vector<Step> m_steps;
    std::unordered_map<std::string, int> m_rows;
    std::vector<Step> m_loaded; // the pages so far, newest first
    Snapshot<Step> m_load;
    QAbstractItemModel *m_pictured;
};

} // namespace vitrine::ui
