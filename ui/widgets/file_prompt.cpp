#include "ui/widgets/file_prompt.h"

#include "ui/text/tr.h"

#include <QFileDialog>

namespace vitrine::ui {
namespace {

QFileDialog *prompt(const QString &title, QWidget *parent, std::function<void(const QString &)> chosen)
{
    auto *dialog = new QFileDialog(parent, title);
    dialog->setObjectName("filePrompt");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    // Queued, so that the dialog has gone before whatever comes next appears.
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, std::move(chosen), Qt::QueuedConnection);
    return dialog;
}

} // namespace

void askForFile(const QString &title, const QStringList &filters, QWidget *parent,
                std::function<void(const QString &)> chosen)
{
    QFileDialog *dialog = prompt(title, parent, std::move(chosen));
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setNameFilters(filters + QStringList{Tr::tr("All files (*)")});
    dialog->open();
}

void askForFolder(const QString &title, QWidget *parent, std::function<void(const QString &)> chosen)
{
    QFileDialog *dialog = prompt(title, parent, std::move(chosen));
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    dialog->open();
}

} // namespace vitrine::ui
