// The list of the files that changed, and the words for a change.
#pragma once

#include "protocol/file_types.h"

#include <QAbstractListModel>

class QListView;

namespace vitrine::ui {

class ChangedFiles : public QAbstractListModel
{
public:
    using QAbstractListModel::QAbstractListModel;

    const std::vector<FileChange> &files() const { return m_files; }
    void setFiles(std::vector<FileChange> files);

    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;

private:
    std::vector<FileChange> m_files;
};

QListView *changedFileList(ChangedFiles &files, QWidget *parent);

// Whole, with whatever would hide or reorder its characters spelled out.
QString pathText(std::string_view path);
// "+86 −12"
QString lineCounts(std::int64_t additions, std::int64_t deletions);
// "Modified · +3 −1 · not pulled"
QString changeDetail(const FileChange &file);

} // namespace vitrine::ui
