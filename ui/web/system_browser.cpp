#include "ui/web/system_browser.h"

#include "ui/session/session.h"
#include "ui/text/tr.h"
#include "ui/web/web_rules.h"

#include <QDesktopServices>

namespace vitrine::ui {

void openInBrowser(Session &session, const QUrl &url)
{
    if (url.host().endsWith(".localhost")
        && !isLoopback(QUrl(QString::fromStdString(session.client().endpoint().url)))) {
        const QString message =
            Tr::tr("The page's address works only on the engine's own machine. Set previewDomain on that engine.");
        emit session.refused({ErrorCode::Unavailable, message.toStdString()});
    } else if (!isWebAddress(url) || !QDesktopServices::openUrl(url)) {
        const QString message = Tr::tr("No browser could be opened for %1.").arg(url.toString(QUrl::FullyEncoded));
        emit session.refused({ErrorCode::Unavailable, message.toStdString()});
    }
}

} // namespace vitrine::ui
