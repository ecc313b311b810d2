#include "forms.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>

namespace vitrine::test {

void paste(const Desk &desk, const QString &name, const QString &text, Qt::Key then)
{
    EVENTUALLY(desk.find(name) && desk.find(name)->isEnabled());
    QWidget *line = desk.find(name);
    line->setFocus();
    QApplication::clipboard()->setText(text);
    QTest::keyClick(line, Qt::Key_A, Qt::ControlModifier);
    if (text.isEmpty())
        QTest::keyClick(line, Qt::Key_Delete);
    else
        QTest::keyClick(line, Qt::Key_V, Qt::ControlModifier);
    if (then != Qt::Key_unknown)
        QTest::keyClick(line, then);
}

void clickInRow(const Desk &desk, const QString &row, const QString &button)
{
    const auto usable = [&]() -> QWidget * {
        for (QWidget *found : desk.find(row) ? desk.find(row)->findChildren<QWidget *>(button) : QWidgetList()) {
            if (found->isVisible() && found->isEnabled() && !found->size().isEmpty())
                return found;
        }
        return nullptr;
    };
    QVERIFY2(eventually(usable), qPrintable(row + " has no usable " + button));
    QTest::mouseClick(usable(), Qt::LeftButton);
}

QString rowText(const Desk &desk, const QString &row)
{
    QStringList texts;
    for (const QLabel *label : desk.find(row) ? desk.find(row)->findChildren<QLabel *>() : QList<QLabel *>())
        texts << label->text();
    return texts.join('\n');
}

void choose(const Desk &desk, const QString &name, const QString &option)
{
    const auto list = [&] { return qobject_cast<QComboBox *>(desk.find(name)); };
    EVENTUALLY(list() && list()->isEnabled() && list()->findText(option) >= 0);
    QAbstractItemView *view = list()->view();
    QTest::keyClick(list(), Qt::Key_Space);
    view->setCurrentIndex(view->model()->index(list()->findText(option), 0));
    QTest::keyClick(view, Qt::Key_Return);
}

void pickFile(const Desk &desk, const QString &path)
{
    EVENTUALLY(desk.find("filePrompt"));
    auto *dialog = qobject_cast<QFileDialog *>(desk.find("filePrompt"));
    dialog->findChild<QLineEdit *>("fileNameEdit")->setText(path);
    static_cast<QDialog *>(dialog)->accept();
    EVENTUALLY(!desk.find("filePrompt"));
    QCoreApplication::processEvents();
}

QString saveFile(const QString &path, const QByteArray &content)
{
    QFile file(path);
    if (!QDir().mkpath(QFileInfo(path).path()) || !file.open(QIODevice::WriteOnly)
        || file.write(content) != content.size())
        qFatal("Cannot write %s.", qPrintable(path));
    return path;
}

QByteArray contentOf(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace vitrine::test
