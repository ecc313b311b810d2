// What boxes start from: images and snapshots.
#include "protocol/snapshot_types.h"
#include "ui/settings/follow.h"
#include "ui/settings/image_dialogs.h"
#include "ui/settings/image_rows.h"
#include "ui/settings/sections.h"
#include "ui/text/sizes.h"
#include "ui/widgets/confirm.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/document_page.h"
#include "ui/widgets/icon_button.h"
#include "ui/widgets/layouts.h"

#include <algorithm>

namespace vitrine::ui {
namespace {

class SnapshotRows : public ItemList
{
public:
    SnapshotRows(Session &session, QWidget *parent)
        : ItemList("snapshots", parent)
        , m_session(session)
    {
        setEmpty(Icon::Camera, Tr::tr("No snapshots"),
                 Tr::tr("An agent takes one to start more boxes from a state that it has set up."));
        m_reload = follow(session, operations::snapshots, states(), Tr::tr("The snapshots could not be listed"),
                          [this](const SnapshotList &list) { showList(list); });
        connect(&session.stream(), &EventStream::received, this, [this](const ServerEvent &event) {
            if (event.type == events::snapshots)
                m_reload();
        });
        // No event says that a snapshot has come into use, or gone out of it.
        connect(&session.inventory(), &Inventory::boxesChanged, this, [this] {
            if (const std::ptrdiff_t now = runningBoxes(); std::exchange(m_running, now) != now)
                m_reload();
        });
    }

private:
    std::ptrdiff_t runningBoxes() const
    {
        return std::ranges::count_if(m_session.inventory().boxes(), isAlive, &BoxSummary::status);
    }

    void showList(const SnapshotList &list)
    {
        std::vector<Item> items;
        for (const SnapshotInfo &each : list.snapshots) {
            const QString name = plainLine(each.name.empty() ? each.snapshot : each.name, 80);
            const int users = int(each.usedBy.size());
            items.push_back({.key = "snapshot " + QString::fromStdString(each.snapshot),
                             .picture = Icon::Camera,
                             .title = name,
                             .detail = dotted({plainLine(each.image, 80), clockText(each.createdAt),
                                               users ? Tr::tr("In use by %n box(es)", nullptr, users) : QString()}),
                             .state = bytesText(each.rootBytes + each.workBytes),
                             .actions = {{"delete", Tr::tr("Delete %1").arg(name),
                                          [this, name, id = each.snapshot] { remove(id, name); }, Icon::Trash,
                                          ButtonKind::Plain, users == 0}}});
        }
        setItems(items);
    }

    void remove(const std::string &id, const QString &name)
    {
        confirm(Tr::tr("Delete %1?").arg(name), Tr::tr("The files in this snapshot cannot be brought back."),
                Tr::tr("Delete"), this, [this, id] {
                    m_session.perform(operations::deleteSnapshot, {id}, this, [this](bool) { m_reload(); });
                });
    }

    Session &m_session;
    std::ptrdiff_t m_running = runningBoxes();
    std::function<void()> m_reload;
};

} // namespace

QWidget *imagesSection(Session &session, QWidget *parent)
{
    auto *page = new DocumentPage({}, {}, "imageSettings", parent);
    QPushButton *pull = addButton(Tr::tr("Pull from a registry"), "pullImage", page,
                                  [&session, page] { askToPull(session, {}, {}, page); });
    QPushButton *load = withIcon(button(Tr::tr("Import an archive"), "importImage", page), Icon::Upload);
    QObject::connect(load, &QPushButton::clicked, page, [&session, page] { askToImport(session, page); });
    QPushButton *build = withIcon(button(Tr::tr("Build a recipe"), "buildImage", page), Icon::Folder);
    QObject::connect(build, &QPushButton::clicked, page, [&session, page] { askToBuild(session, page); });

    page->addSection(
        Tr::tr("Images"),
        Tr::tr("Every box starts from one of these. A built-in one is built when a box first needs it."),
        pane(column({new ImageRows(session, ImageRows::Shows::All, page), row({pull, load, build, spring()})}, 10),
             page));
    page->addSection(Tr::tr("Snapshots"), {}, new SnapshotRows(session, page));
    return page;
}

} // namespace vitrine::ui
