// What belongs to the app on this computer, whichever engine it shows.
#include "core/version.h"
#include "ui/desktop/desktop_entry.h"
#include "ui/desktop/key_sheet.h"
#include "ui/desktop/preferences.h"
#include "ui/session/session.h"
#include "ui/settings/sections.h"
#include "ui/settings/settings_card.h"
#include "ui/text/language.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/checked_field.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/document_page.h"
#include "ui/widgets/pickers.h"

#include <QSystemTrayIcon>

namespace vitrine::ui {
namespace {

QWidget *appearanceCard(Session &session, QWidget *parent)
{
    auto *card = new SettingsCard(session, parent);
    card->addRow(Tr::tr("Theme"), Tr::tr("System follows your desktop's choice of light or dark."),
                 choice(
                     {Tr::tr("System"), Tr::tr("Light"), Tr::tr("Dark")}, int(appearance()), "appearance",
                     [](int index) { setAppearance(Appearance(index)); }, card));

    QComboBox *list = dropDown({Tr::tr("System")}, Tr::tr("Language"), "language", card);
    list->setMinimumWidth(160);
    for (const Language &language : languages)
        list->addItem(QString::fromUtf8(language.ownName), QString(language.code));
    list->setCurrentIndex(qMax(0, list->findData(LanguageChoice::chosen())));
    QObject::connect(list, &QComboBox::activated, card,
                     [list](int index) { LanguageChoice::instance().choose(list->itemData(index).toString()); });
    card->addRow(Tr::tr("Language"), Tr::tr("Agents are asked to write their notes in it too."), list);
    return card;
}

void addSwitch(SettingsCard *card, const Preference &preference, const QString &title, const QString &explanation)
{
    QCheckBox *box = checkBox({}, preference.key, card);
    box->setAccessibleName(title);
    box->setChecked(preference.isOn());
    QObject::connect(box, &QCheckBox::toggled, card, [preference](bool on) { preference.set(on); });
    card->addRow(title, explanation, box);
}

QWidget *desktopCard(Session &session, QWidget *parent)
{
    auto *card = new SettingsCard(session, parent);
    addSwitch(card, preferences::notifications, Tr::tr("Notifications"),
              Tr::tr("When an agent asks for a review, or asks you to take over."));
    addSwitch(card, preferences::stayInTray, Tr::tr("Stay in the tray when the window is closed"),
              QSystemTrayIcon::isSystemTrayAvailable()
                  ? Tr::tr("You go on getting notifications. Boxes keep running either way.")
                  : Tr::tr("This desktop has no tray, so closing the window quits. Boxes keep running."));

    QPushButton *entry = button({}, "desktopEntry", card);
    Label *problem = card->addRow(Tr::tr("Applications menu"), Tr::tr("The entry also opens vitrine:// links."), entry);
    const auto showEntry = [entry] { entry->setText(hasDesktopEntry() ? Tr::tr("Remove") : Tr::tr("Add")); };
    entry->setAccessibleDescription(Tr::tr("Applications menu"));
    QObject::connect(entry, &QPushButton::clicked, card, [entry, problem, showEntry] {
        const Result<void> done = hasDesktopEntry() ? removeDesktopEntry() : addDesktopEntry();
        showProblem(entry, problem, done ? QString() : errorText(done.error()));
        showEntry();
    });
    showEntry();
    return card;
}

QWidget *helpCard(Session &session, const Navigate &navigate, QWidget *parent)
{
    auto *card = new SettingsCard(session, parent);
    QPushButton *welcome = button(Tr::tr("Open the welcome page"), "openWelcome", card);
    QObject::connect(welcome, &QPushButton::clicked, card, [navigate] { navigate({Place::Welcome}); });
    card->addRow(Tr::tr("Setting up"), Tr::tr("Check the machine, connect an agent or watch the demo."), welcome);
    QPushButton *keys = button(Tr::tr("Show the keys"), "showKeys", card);
    QObject::connect(keys, &QPushButton::clicked, card, [card] { showKeySheet(card->window()); });
    card->addRow(Tr::tr("Keyboard"), Tr::tr("Everything can be done without a mouse."), keys);
    return card;
}

} // namespace

QWidget *generalSection(Session &session, const Navigate &navigate, QWidget *parent)
{
    auto *page = new DocumentPage({}, {}, "generalSettings", parent);
    page->addSection(Tr::tr("Appearance"), {}, appearanceCard(session, page));
    page->addSection(Tr::tr("Desktop"), {}, desktopCard(session, page));
    page->addSection(Tr::tr("Vitrine %1").arg(plainLine(version())), {}, helpCard(session, navigate, page));
    return page;
}

} // namespace vitrine::ui
