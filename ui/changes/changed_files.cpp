#include "ui/changes/changed_files.h"

#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/theme/painting.h"
#include "ui/widgets/controls.h"

#include <QListView>
#include <QLocale>
#include <QPainter>
#include <QStyledItemDelegate>

namespace vitrine::ui {
namespace {

constexpr QMargins rowMargins(14, 7, 10, 7);
constexpr std::size_t maxPathBytes = 4096;

class FileDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const FileChange &file = static_cast<const ChangedFiles *>(index.model())->files()[index.row()];
        const QRect panel = option.rect.adjusted(4, 1, -4, -1);
        if (option.state & (QStyle::State_Selected | QStyle::State_MouseOver))
            drawPanel(*painter, panel, controlRadius,
                      color(option.state & QStyle::State_Selected ? Tone::Selection : Tone::Hover));
        if (option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange))
            drawFocusRing(*painter, panel, controlRadius);
        const QString path = index.data().toString();
        const qsizetype slash = path.lastIndexOf('/');
        const Tone tone = file.status == ChangeStatus::Added     ? Tone::Good
                          : file.status == ChangeStatus::Deleted ? Tone::Bad
                                                                 : Tone::Accent;
        drawEntry(*painter, option.rect.marginsRemoved(rowMargins), tone, path.mid(slash + 1),
                  dotted({lineCounts(file.additions, file.deletions), path.left(qMax(0, slash))}));
    }

    QSize sizeHint(const QStyleOptionViewItem &, const QModelIndex &) const override
    {
        return QSize(0, entryHeight).grownBy(rowMargins);
    }
};

} // namespace

void ChangedFiles::setFiles(std::vector<FileChange> files)
{
    beginResetModel();
    m_files = std::move(files);
    endResetModel();
}

int ChangedFiles::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_files.size());
}

QVariant ChangedFiles::data(const QModelIndex &index, int role) const
{
    const FileChange &file = m_files[index.row()];
    if (role == Qt::DisplayRole)
        return pathText(file.path);
    if (role == Qt::ToolTipRole)
        return plainToolTip(pathText(file.path));
    return role == Qt::AccessibleDescriptionRole ? changeDetail(file) : QVariant();
}

QListView *changedFileList(ChangedFiles &files, QWidget *parent)
{
    auto *list = new QListView(parent);
    prepareList(list, Tr::tr("Changed files"), "changedFiles");
    list->setUniformItemSizes(true);
    list->setItemDelegate(new FileDelegate(list));
    list->setModel(&files);
    return list;
}

QString pathText(std::string_view path)
{
    return plainBlock(path.substr(0, maxPathBytes)).replace('\n', "\\n").replace('\t', "\\t");
}

QString lineCounts(std::int64_t additions, std::int64_t deletions)
{
    QStringList counts;
    if (additions > 0)
        counts << '+' + QLocale().toString(qlonglong(additions));
    if (deletions > 0)
        counts << QChar(0x2212) + QLocale().toString(qlonglong(deletions));
    return counts.join(' ');
}

QString changeDetail(const FileChange &file)
{
    const QString status = file.status == ChangeStatus::Added     ? Tr::tr("Added")
                           : file.status == ChangeStatus::Deleted ? Tr::tr("Deleted")
                                                                  : Tr::tr("Modified");
    return dotted({status, file.isLink ? Tr::tr("a link") : QString(), lineCounts(file.additions, file.deletions),
                   file.newMode.empty()
                       ? QString()
                       : Tr::tr("mode %1 → %2").arg(plainLine(file.oldMode, 8), plainLine(file.newMode, 8)),
                   file.unsaved ? Tr::tr("only in the box") : QString()});
}

} // namespace vitrine::ui
