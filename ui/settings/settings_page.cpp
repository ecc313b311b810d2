#include "ui/settings/settings_page.h"

#include "core/text.h"
#include "ui/engines/engine_widgets.h"
#include "ui/session/session.h"
#include "ui/settings/engine_settings.h"
#include "ui/settings/sections.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/document_page.h"
#include "ui/widgets/icon_button.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/surfaces.h"

#include <QShortcut>
#include <QTabBar>

#include <algorithm>
#include <array>

namespace vitrine::ui {
namespace {

enum Section { General, EngineList, Boxes, Secrets, Environments, Network, Images, Disk };
constexpr std::array<std::string_view, 8> sectionNames{"general",      "engines", "boxes",  "secrets",
                                                       "environments", "network", "images", "storage"};

QWidget *enginesPage(Session &session, QWidget *parent)
{
    auto *page = new DocumentPage({}, {}, "enginesSettings", parent);
    page->addSection(Tr::tr("Engines"),
                     Tr::tr("An engine runs boxes and keeps their records. The app shows one at a time, and the tabs "
                            "to the right hold the settings of that one."),
                     enginesSection(session, page));
    return page;
}

} // namespace

QPushButton *addButton(const QString &text, const char *name, QWidget *parent, const std::function<void()> &add)
{
    QPushButton *made = withIcon(button(text, name, parent), Icon::Add);
    made->setShortcut(QKeySequence::New);
    QObject::connect(made, &QPushButton::clicked, parent, add);
    return made;
}

SettingsPage::SettingsPage(Session &session, const std::string &section, Navigate navigate, QWidget *parent)
    : QWidget(parent)
    , m_session(session)
    , m_navigate(std::move(navigate))
    , m_tabs(new QTabBar(this))
    , m_failure(new Banner(Banner::Kind::Failure, "settingsFailure", this))
    , m_restart(new Banner(Banner::Kind::Warning, "restartNeeded", this))
    , m_messages(pane(column({m_failure, m_restart}, 8, {pageMargins.left(), 16, pageMargins.right(), 0}), this))
    , m_content(column({m_messages}, 0))
{
    setObjectName("settingsPage");
    m_tabs->setObjectName("tabs");
    m_tabs->setAccessibleName(Tr::tr("Sections of the settings"));
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    for (const QString &title : {Tr::tr("General"), Tr::tr("Engines"), Tr::tr("Boxes"), Tr::tr("Secrets"),
                                 Tr::tr("Environments"), Tr::tr("Network"), Tr::tr("Images"), Tr::tr("Storage")})
        m_tabs->addTab(title);
    setLayout(column({column({new Label(Tr::tr("Settings"), Type::Title, Tone::Text, this), m_tabs}, 10,
                             {pageMargins.left(), pageMargins.top(), 0, 0}),
                      rule(this),
                      {m_content, 1}},
                     0));

    connect(m_tabs, &QTabBar::currentChanged, this, [this](int index) {
        m_navigate({.kind = Place::Settings, .section = std::string(sectionNames.at(index))});
    });
    for (const auto &[keys, offset] :
         {std::pair(QKeySequence::NextChild, 1), std::pair(QKeySequence::PreviousChild, -1)}) {
        new QShortcut(keys, this, [this, by = offset] {
            m_tabs->setCurrentIndex((m_tabs->currentIndex() + by + m_tabs->count()) % m_tabs->count());
        });
    }

    EngineSettings &settings = EngineSettings::of(session);
    m_failure->setAction(Tr::tr("Try again"), [&settings] { settings.reload(); });
    connect(&settings, &EngineSettings::changed, this, &SettingsPage::showProblems);
    connect(&session, &Session::stateChanged, this, &SettingsPage::showProblems);
    showProblems();
    showSection(section);
}

bool SettingsPage::hasSection(const std::string &name)
{
    return std::ranges::find(sectionNames, name) != sectionNames.end();
}

void SettingsPage::showSection(const std::string &name)
{
    const int index = hasSection(name) ? int(std::ranges::find(sectionNames, name) - sectionNames.begin()) : 0;
    const QSignalBlocker quiet(m_tabs);
    m_tabs->setCurrentIndex(index);
    if (m_section && m_section->isAncestorOf(focusWidget()))
        m_tabs->setFocus();
    delete m_section;
    m_section = makeSection(index);
    m_content->addWidget(m_section, 1);
    m_section->show();
}

QWidget *SettingsPage::makeSection(int index)
{
    switch (Section(index)) {
    case General:
        break;
    case EngineList:
        return enginesPage(m_session, this);
    case Boxes:
        return boxesSection(m_session, this);
    case Secrets:
        return secretsSection(m_session, this);
    case Environments:
        return environmentsSection(m_session, this);
    case Network:
        return networkSection(m_session, this);
    case Images:
        return imagesSection(m_session, this);
    case Disk:
        return storageSection(m_session, this);
    }
    return generalSection(m_session, m_navigate, this);
}

void SettingsPage::showProblems()
{
    const EngineSettings &settings = EngineSettings::of(m_session);
    // The window itself says so when the connection is lost.
    const std::optional<Error> problem =
        m_session.state() == Session::State::Connected ? settings.problem() : std::nullopt;
    const std::vector<std::string> waiting = settings.view().restartNeeded;
    m_failure->setMessage(problem ? Tr::tr("The engine's settings could not be read. %1").arg(errorText(*problem))
                                  : QString());
    m_restart->setMessage(
        waiting.empty()
            ? QString()
            : Tr::tr("These settings take effect when the engine next starts: %1").arg(plainLine(join(waiting, ", "))));
    m_messages->setVisible(problem || !waiting.empty());
}

} // namespace vitrine::ui
