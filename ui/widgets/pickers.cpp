#include "ui/widgets/pickers.h"

#include <QStyledItemDelegate>
#include <QWheelEvent>

namespace vitrine::ui {
namespace {

class DropDown : public QComboBox
{
public:
    using QComboBox::QComboBox;

protected:
    void wheelEvent(QWheelEvent *event) override { hasFocus() ? QComboBox::wheelEvent(event) : event->ignore(); }
};

class RoomyRows : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index).expandedTo({0, 28});
    }
};

} // namespace

QCheckBox *checkBox(const QString &text, const char *name, QWidget *parent)
{
    auto *made = new QCheckBox(text, parent);
    made->setObjectName(name);
    return made;
}

QComboBox *dropDown(const QStringList &options, const QString &accessibleName, const char *name, QWidget *parent)
{
    auto *made = new DropDown(parent);
    made->setObjectName(name);
    made->setAccessibleName(accessibleName);
    made->setAccessibleDescription(accessibleName); // on Linux, Qt gives the chosen option as the name
    made->setFocusPolicy(Qt::StrongFocus);
    made->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    made->setItemDelegate(new RoomyRows(made));
    made->addItems(options);
    return made;
}

QSlider *slider(const QString &accessibleName, const char *name, QWidget *parent)
{
    auto *made = new QSlider(Qt::Horizontal, parent);
    made->setObjectName(name);
    made->setAccessibleName(accessibleName);
    return made;
}

} // namespace vitrine::ui
