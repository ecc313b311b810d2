#include "ui/files/download.h"

#include "ui/files/file_transfers.h"
#include "ui/text/tr.h"

#include <QFileDialog>
#include <QSettings>
#include <QStandardPaths>

#include <utility>

namespace vitrine::ui {

void askToDownload(Session &session, const std::string &boxId, std::vector<std::string> paths, QWidget *parent)
{
    static constexpr const char *folderKey = "downloadFolder";
    const QString last =
        QSettings().value(folderKey, QStandardPaths::writableLocation(QStandardPaths::DownloadLocation)).toString();
    auto *dialog = new QFileDialog(parent, Tr::tr("Download to"), last);
    dialog->setObjectName("downloadDialog");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    dialog->setLabelText(QFileDialog::Accept, Tr::tr("Download here"));
    FileTransfers &transfers = FileTransfers::of(session, boxId);
    QObject::connect(dialog, &QFileDialog::fileSelected, &transfers,
                     [&transfers, paths = std::move(paths)](const QString &folder) {
                         QSettings().setValue(folderKey, folder);
                         transfers.download(paths, folder);
                     });
    dialog->open();
}

} // namespace vitrine::ui
