#include "ui/widgets/controls.h"

#include "ui/theme/theme.h"
#include "ui/widgets/layouts.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QListView>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTimer>

namespace vitrine::ui {
namespace {

constexpr int textMargin = 12;
constexpr int maxFieldCharacters = 16'000; // within the engine's limit in bytes, in any script

} // namespace

QPushButton *button(const QString &text, const char *name, QWidget *parent, ButtonKind kind)
{
    auto *made = new QPushButton(text, parent);
    made->setObjectName(name);
    made->setAutoDefault(false);
    made->setFocusPolicy(Qt::TabFocus);
    setButtonKind(made, kind);
    return made;
}

QPushButton *copyButton(const QString &label, const QString &confirmation, const char *name,
                        std::function<QString()> text, QWidget *parent)
{
    QPushButton *made = button(label, name, parent);
    QObject::connect(made, &QPushButton::clicked, made, [=, text = std::move(text)] {
        QGuiApplication::clipboard()->setText(text());
        made->setText(confirmation);
        QTimer::singleShot(std::chrono::seconds(2), made, [made, label] { made->setText(label); });
    });
    return made;
}

QWidget *choice(const QStringList &options, int current, const char *name, const std::function<void(int)> &chosen,
                QWidget *parent)
{
    QWidget *group = pane(row({}), parent);
    for (int index = 0; index < options.size(); ++index) {
        QPushButton *option = button(options[index], name + QByteArray::number(index), group);
        option->setCheckable(true);
        option->setAutoExclusive(true);
        option->setChecked(index == current);
        QObject::connect(option, &QPushButton::toggled, group, [chosen, index](bool on) {
            if (on)
                chosen(index);
        });
        group->layout()->addWidget(option);
    }
    static_cast<QBoxLayout *>(group->layout())->addStretch();
    return group;
}

QLineEdit *lineField(const QString &accessibleName, const QString &placeholder, const char *name, QWidget *parent)
{
    auto *field = new QLineEdit(parent);
    field->setObjectName(name);
    field->setAccessibleName(accessibleName);
    field->setPlaceholderText(placeholder);
    field->setTextMargins(9, 0, 9, 0);
    field->setMaxLength(maxFieldCharacters);
    return field;
}

QPlainTextEdit *textField(const QString &accessibleName, const char *name, QWidget *parent)
{
    auto *field = new QPlainTextEdit(parent);
    field->setObjectName(name);
    field->setAccessibleName(accessibleName);
    field->setFrameShape(QFrame::NoFrame);
    field->setTabChangesFocus(true);
    field->document()->setDocumentMargin(textMargin);
    field->viewport()->setAutoFillBackground(false);
    return field;
}

QPlainTextEdit *codeField(const QString &accessibleName, const char *name, QWidget *parent)
{
    QPlainTextEdit *field = textField(accessibleName, name, parent);
    field->setFont(font(Type::Code));
    field->setReadOnly(true);
    field->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    return field;
}

void setCode(QPlainTextEdit *field, const QString &text, int maxLines)
{
    constexpr int typicalColumns = 80;
    qsizetype lines = 0;
    for (const QStringView line : QStringView(text).split('\n'))
        lines += 1 + line.size() / typicalColumns;
    field->setPlainText(text);
    field->setFixedHeight(int(qMin<qsizetype>(lines, maxLines)) * (field->fontMetrics().lineSpacing() + 1)
                          + 2 * textMargin + 2);
}

void prepareList(QListView *list, const QString &accessibleName, const char *name)
{
    list->setObjectName(name);
    list->setAccessibleName(accessibleName);
    list->setFrameShape(QFrame::NoFrame);
    list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    list->setResizeMode(QListView::Adjust);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list->verticalScrollBar()->setSingleStep(24);
    list->viewport()->setAutoFillBackground(false);
    list->viewport()->setAttribute(Qt::WA_Hover);
}

} // namespace vitrine::ui
