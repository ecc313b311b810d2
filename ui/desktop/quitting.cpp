#include "ui/desktop/quitting.h"

#include "ui/files/file_transfers.h"
#include "ui/markup/draft.h"
#include "ui/session/session.h"
#include "ui/text/tr.h"
#include "ui/widgets/confirm.h"

#include <QCoreApplication>

#include <algorithm>

namespace vitrine::ui {

bool isStillSending(const Session &session)
{
    const auto runs = [](const FileTransfers *each) { return each->status().kind == FileTransfers::Status::Running; };
    return std::ranges::any_of(session.findChildren<FileTransfers *>(Qt::FindDirectChildrenOnly), runs)
           || std::ranges::any_of(session.findChildren<Draft *>(Qt::FindDirectChildrenOnly), &Draft::isSending);
}

void quitOrAsk(const Session &session, QWidget *window)
{
    if (!isStillSending(session))
        return QCoreApplication::quit();
    if (window->findChild<QWidget *>("quitDialog"))
        return;
    // Not quit(), which would ask the window again.
    confirm(Tr::tr("Quit now?"), Tr::tr("Files or your feedback are still on their way, and would not arrive."),
            Tr::tr("Quit"), window, [] { QCoreApplication::exit(); })
        ->setObjectName("quitDialog");
}

} // namespace vitrine::ui
