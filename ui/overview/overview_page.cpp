#include "ui/overview/overview_page.h"

#include "ui/overview/card_section.h"
#include "ui/overview/new_box_dialog.h"
#include "ui/session/session.h"
#include "ui/settings/image_rows.h"
#include "ui/text/tr.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"

#include <QIcon>

#include <algorithm>

namespace vitrine::ui {
namespace {

QWidget *welcome(const Navigate &navigate, QWidget *parent)
{
    auto *icon = new QLabel(parent);
    icon->setPixmap(parent->windowIcon().pixmap(QSize(72, 72), parent->devicePixelRatioF()));
    icon->setAlignment(Qt::AlignCenter);
    QPushButton *connectAgent = button(Tr::tr("Connect an agent"), "connectAgent", parent, ButtonKind::Primary);
    QObject::connect(connectAgent, &QPushButton::clicked, parent, [navigate] { navigate({Place::Connect}); });
    QWidget *words = emptyState(Tr::tr("No box is running"),
                                Tr::tr("When an agent starts a box, it appears here. Watch its screen, take over at "
                                       "any time, and review what it made."),
                                parent);
    words->setFixedWidth(460);
    words->layout()->setContentsMargins({});
    QWidget *all = pane(column({spring(),
                                icon,
                                row({spring(), words, spring()}),
                                gap(4),
                                {connectAgent, 0, Qt::AlignHCenter},
                                spring(),
                                gap(60)},
                               12),
                        parent);
    all->setObjectName("welcome");
    return all;
}

} // namespace

QWidget *overviewPage(Session &session, const Navigate &navigate, QWidget *parent)
{
    QBoxLayout *content = column({}, 20, pageMargins);
    QWidget *page = scrollingPane(content, parent);
    page->setObjectName("overviewPage");
    QWidget *inside = content->parentWidget();

    QPushButton *newBox = button(Tr::tr("New box"), "newBox", inside);
    newBox->setShortcut(QKeySequence::New);
    QObject::connect(newBox, &QPushButton::clicked, page,
                     [&session, navigate, page] { askForNewBox(session, navigate, page); });
    content->addLayout(row({new Label(Tr::tr("Overview"), Type::Title, Tone::Text, inside), spring(), newBox}));
    content->addWidget(new ImageRows(session, ImageRows::Shows::Unfinished, inside));
    for (const Group group : {Group::ReadyForYou, Group::Working, Group::AiStopped})
        content->addWidget(new CardSection(group, session, navigate, inside));
    QWidget *empty = welcome(navigate, inside);
    content->addWidget(empty, 1000);
    content->addStretch(1);

    const auto refresh = [&inventory = session.inventory(), empty, newBox] {
        newBox->setEnabled(inventory.isLoaded());
        empty->setVisible(inventory.isLoaded()
                          && std::ranges::none_of(inventory.boxes(), isAlive, &BoxSummary::status));
    };
    QObject::connect(&session.inventory(), &Inventory::boxesChanged, page, refresh);
    refresh();
    return page;
}

} // namespace vitrine::ui
