#include "ui/settings/settings_page.h"

#include "core/version.h"
#include "ui/session/session.h"
#include "ui/settings/image_rows.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/document_page.h"

namespace vitrine::ui {

QWidget *settingsPage(Session &session, QWidget *parent)
{
    const QString about =
        dotted({Tr::tr("Vitrine %1").arg(plainLine(version())), plainLine(session.client().endpoint().url)});
    auto *page = new DocumentPage(Tr::tr("Settings"), about, "settingsPage", parent);
    page->addSection(Tr::tr("Appearance"), Tr::tr("System follows your desktop's choice of light or dark."),
                     choice(
                         {Tr::tr("System"), Tr::tr("Light"), Tr::tr("Dark")}, int(appearance()), "appearance",
                         [](int index) { setAppearance(Appearance(index)); }, page));
    page->addSection(Tr::tr("Images"),
                     Tr::tr("Every box starts from one of these. A missing one is built when a box first needs it."),
                     new ImageRows(session, ImageRows::Shows::All, page));
    return page;
}

} // namespace vitrine::ui
