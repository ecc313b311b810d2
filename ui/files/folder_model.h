// One folder of a box as a table.
#pragma once

#include "protocol/folder_types.h"

#include <QAbstractTableModel>

#include <vector>

namespace vitrine::ui {

class FolderModel : public QAbstractTableModel
{
public:
    enum Column { Name, Size, Modified, Count };

    using QAbstractTableModel::QAbstractTableModel;

    void setEntries(std::vector<FolderEntry> entries);
    const FolderEntry &entry(int row) const { return m_entries.at(row); }
    // -1 if there is none of that real name.
    int rowOf(const std::string &name) const;

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::vector<FolderEntry> m_entries;
};

} // namespace vitrine::ui
