#include "ui/welcome/welcome_page.h"

#include "ui/desktop/preferences.h"
#include "ui/settings/image_rows.h"
#include "ui/text/tr.h"
#include "ui/welcome/agent_rows.h"
#include "ui/welcome/check_rows.h"
#include "ui/welcome/demo_row.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/document_page.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"

#include <QIcon>

namespace vitrine::ui {

QWidget *welcomePage(Session &session, const Navigate &navigate, QWidget *parent)
{
    auto *page = new DocumentPage({}, {}, "welcomePage", parent);
    page->centre();
    auto *logo = new QLabel(page);
    logo->setPixmap(parent->windowIcon().pixmap(QSize(52, 52), parent->devicePixelRatioF()));
    QPushButton *done = button(Tr::tr("Go to the overview"), "leaveWelcome", page);
    QObject::connect(done, &QPushButton::clicked, page, [navigate] {
        preferences::welcomed.set(true);
        navigate({Place::Overview});
    });
    QBoxLayout *words = column({new Label(Tr::tr("Welcome to Vitrine"), Type::Title, Tone::Text, page),
                                (new Label(Tr::tr("Disposable Linux boxes for your agents, which you can watch, take "
                                                  "over and review."),
                                           Type::Body, Tone::Muted, page))
                                    ->wrapped(3)},
                               1);
    page->addWidget(pane(row({{logo, 0, Qt::AlignTop}, {words, 1}, {done, 0, Qt::AlignTop}}, 14), page));

    page->addSection(Tr::tr("1. Check the machine"), {}, new CheckRows(session, page));
    page->addSection(Tr::tr("2. Build the image"),
                     Tr::tr("Boxes start from it. It is made once, from Debian's packages, in a few minutes."),
                     new ImageRows(session, ImageRows::Shows::Default, page));
    QPushButton *other = button(Tr::tr("Another agent"), "otherAgent", page);
    QObject::connect(other, &QPushButton::clicked, page, [navigate] { navigate({Place::Connect}); });
    page->addSection(Tr::tr("3. Connect an agent"),
                     Tr::tr("One click adds Vitrine to its configuration, and changes nothing else there."),
                     agentRows(session, page), other);
    page->addSection(Tr::tr("Or see it work first"), {}, demoRow(session, navigate, page));
    return page;
}

} // namespace vitrine::ui
