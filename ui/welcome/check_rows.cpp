#include "ui/welcome/check_rows.h"

#include "ui/settings/follow.h"

#include <QClipboard>
#include <QGuiApplication>

#include <algorithm>
#include <map>

namespace vitrine::ui {
namespace {

QString titleOf(const std::string &check)
{
    const std::map<std::string, QString> titles{{"programs", Tr::tr("Vitrine's programs")},
                                                {"data-folder", Tr::tr("Data folder")},
                                                {"settings", Tr::tr("Settings")},
                                                {"disk", Tr::tr("Disk space")},
                                                {"user-namespaces", Tr::tr("User namespaces")},
                                                {"subordinate-ids", Tr::tr("Subordinate ids")},
                                                {"sandbox", Tr::tr("Sandbox")},
                                                {"overlay", Tr::tr("Overlay file system")},
                                                {"limits", Tr::tr("Limits of CPU and memory")},
                                                {"network", Tr::tr("Network")},
                                                {"keychain", Tr::tr("Keychain")},
                                                {"screen", Tr::tr("Screen")},
                                                {"image-builder", Tr::tr("Image builder")},
                                                {"images", Tr::tr("Images")}};
    const auto known = titles.find(check);
    return known == titles.end() ? plainLine(check, 60) : known->second;
}

// An image that is only not built yet has a place of its own on the page.
bool needsAttention(const DoctorCheck &check)
{
    return check.status == CheckOutcome::Failed || (check.status == CheckOutcome::Warning && check.name != "images");
}

void mark(Item &item, CheckOutcome outcome)
{
    constexpr std::pair<Icon, Tone> marks[] = {{Icon::Success, Tone::Good},
                                               {Icon::Warning, Tone::Attention},
                                               {Icon::Error, Tone::Bad},
                                               {Icon::Minus, Tone::Muted}};
    item.picture = marks[int(outcome)].first;
    item.tone = marks[int(outcome)].second;
}

Item describe(const DoctorCheck &check)
{
    const QStringList words{Tr::tr("Passed"), Tr::tr("Warning"), Tr::tr("Failed"), Tr::tr("Skipped")};
    Item item{.key = "check " + QString::fromStdString(check.name),
              .title = titleOf(check.name),
              .detail = plainLine(check.message + ' ' + check.cure, 2000),
              .state = words[int(check.status)]};
    mark(item, check.status);
    // A cure ends in its command, after a colon.
    if (const QString command = plainLine(check.cure, 2000).section(": ", 1); !command.isEmpty()) {
        item.actions = {{"copyCure", Tr::tr("Copy the command"),
                         [command] { QGuiApplication::clipboard()->setText(command); }, Icon::Copy}};
    }
    return item;
}

} // namespace

CheckRows::CheckRows(Session &session, QWidget *parent)
    : ItemList("checks", parent)
{
    m_examine = follow(session, operations::doctor, states(), Tr::tr("The machine could not be checked"),
                       [this](const DoctorReport &report) {
                           m_report = report;
                           m_isExamining = false;
                           refresh();
                       });
    m_isExamining = true;
    refresh();
}

Item CheckRows::verdict()
{
    if (m_report.checks.empty())
        return {"verdict", Icon::Clock, Tone::Muted, Tr::tr("Checking…"), Tr::tr("This takes a few seconds.")};
    const int problems = int(std::ranges::count_if(m_report.checks, needsAttention));
    Item item{.key = "verdict",
              .title = m_report.canRunBoxes ? Tr::tr("Boxes can run") : Tr::tr("Boxes cannot run yet"),
              .detail = m_isExamining ? Tr::tr("Checking…")
                        : problems    ? Tr::tr("%n check(s) found something to put right.", nullptr, problems)
                                      : Tr::tr("The checks found nothing wrong.")};
    mark(item, !m_report.canRunBoxes ? CheckOutcome::Failed : CheckOutcome::Ok);
    item.actions = {{"allChecks", m_showsAll ? Tr::tr("Hide the details") : Tr::tr("Show all checks"),
                     [this] {
                         m_showsAll = !m_showsAll;
                         refresh();
                     }},
                    {"checkAgain", Tr::tr("Check again"),
                     [this] {
                         m_isExamining = true;
                         refresh();
                         m_examine();
                     },
                     Icon::Refresh}};
    return item;
}

void CheckRows::refresh()
{
    std::vector<Item> items{verdict()};
    for (const DoctorCheck &check : m_report.checks) {
        if (m_showsAll || needsAttention(check))
            items.push_back(describe(check));
    }
    setItems(items);
}

} // namespace vitrine::ui
