// A box's network log as a table, and the words for its entries and its policy.
#pragma once

#include "protocol/network_types.h"

#include <QAbstractTableModel>

namespace vitrine::ui {

class NetworkRows : public QAbstractTableModel
{
public:
    enum Column { Destination, Outcome, Traffic, StepNote, Time, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    const NetworkLog &log() const { return m_log; }
    void setLog(NetworkLog log);

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString text(const NetworkEntry &entry, int column) const;

    NetworkLog m_log;
};

QString policyTitle(const NetworkPolicy &policy);
QString policyDetail(const NetworkPolicy &policy);
// Whether allowing its name would help, and has not been done yet.
bool canAllow(const NetworkEntry &entry, const NetworkPolicy &policy);
// What happened, in a sentence, and what the person can do about it.
QString entryExplanation(const NetworkEntry &entry, const NetworkPolicy &policy);

} // namespace vitrine::ui
