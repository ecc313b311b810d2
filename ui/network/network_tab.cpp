#include "ui/network/network_tab.h"

#include "ui/box/box_loader.h"
#include "ui/network/network_rows.h"
#include "ui/session/session.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/surfaces.h"
#include "ui/widgets/table.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QTreeView>

#include <algorithm>
#include <tuple>

namespace vitrine::ui {
namespace {

constexpr int roomForTraffic = 560;
constexpr int roomForStep = 740;

class NetworkTab : public Card
{
public:
    NetworkTab(Session &session, std::string boxId, QWidget *parent)
        : Card(parent)
        , m_session(session)
        , m_boxId(std::move(boxId))
        , m_rows(new NetworkRows(this))
        , m_policy((new Label(Tr::tr("Network"), Type::Strong, Tone::Text, this))->named("policy"))
        , m_policyDetail((new Label({}, Type::Body, Tone::Muted, this))->named("policyDetail"))
        , m_older(button(Tr::tr("Show older"), "showOlder", this, ButtonKind::Quiet))
        , m_table(new QTreeView(this))
        , m_explanation((new Label({}, Type::Body, Tone::Muted, this))->wrapped(2)->named("explanation"))
        , m_allow(button(Tr::tr("Allow…"), "allow", this))
        , m_loader(new BoxLoader(session, this,
                                 [this](const BoxLoader::Finished &finished) { load({}, m_pages, finished); }))
    {
        prepareTable(m_table, Tr::tr("Network log"), "networkLog");
        m_table->setModel(m_rows);
        stretchColumn(m_table, NetworkRows::Destination);
        m_table->header()->setSectionResizeMode(NetworkRows::StepNote, QHeaderView::Stretch);
        QWidget *foot =
            pane(row({{column({spring(), m_explanation, spring()}, 0), 1}, m_allow}, 12, {14, 0, 8, 0}), this);
        foot->setFixedHeight(50);
        m_state = new StateView(pane(column({{m_table, 1}, rule(this), foot}, 0), this), "networkState", this);
        QWidget *head = pane(row({m_policy, {m_policyDetail, 1}, m_older}, 8, {14, 0, 6, 0}), this);
        head->setFixedHeight(42);
        setLayout(column({head, rule(this), {m_state, 1}}, 0));
        m_older->hide();
        m_state->showLoading(Tr::tr("Loading the log…"));

        connect(m_table->selectionModel(), &QItemSelectionModel::currentChanged, this, &NetworkTab::explain);
        connect(m_table, &QTreeView::activated, this, &NetworkTab::askToAllow);
        connect(m_allow, &QPushButton::clicked, this, &NetworkTab::askToAllow);
        connect(m_older, &QPushButton::clicked, this, [this] {
            ++m_pages;
            m_loader->loadNow();
        });
        connect(&session.inventory(), &Inventory::boxesChanged, this, &NetworkTab::explain);
        followNetwork(session, m_boxId, this, [this](const NetworkEvent &) { m_loader->loadSoon(); });
    }

protected:
    void resizeEvent(QResizeEvent *) override
    {
        m_table->setColumnHidden(NetworkRows::Traffic, width() < roomForTraffic);
        m_table->setColumnHidden(NetworkRows::StepNote, width() < roomForStep);
    }

private:
    void load(const NetworkLog &newer, int pages, const BoxLoader::Finished &finished)
    {
        const auto loaded = [this, newer, pages, finished](Result<NetworkLog> page) {
            if (page) {
                page->entries.insert(page->entries.begin(), newer.entries.begin(), newer.entries.end());
                if (pages > 1 && !page->nextCursor.empty())
                    return load(*page, pages - 1, finished);
                showLog(page.take());
            } else {
                m_state->showError(Tr::tr("The log could not be loaded"), errorText(page.error()),
                                   [this] { m_loader->loadNow(); });
            }
            finished();
        };
        m_session.client().call(operations::networkLog, {.id = m_boxId, .cursor = newer.nextCursor}, this, loaded);
    }

    void showLog(NetworkLog log)
    {
        m_policy->setText(policyTitle(log.network));
        m_policyDetail->setText(
            dotted({policyDetail(log.network),
                    log.environment.empty() ? QString() : Tr::tr("environment %1").arg(plainLine(log.environment))}));
        m_older->setVisible(!log.nextCursor.empty());

        // The person keeps their place while rows arrive. At first it is the newest that they can do something about.
        const NetworkEntry *old = current();
        const auto place = std::find_if(log.entries.begin(), log.entries.end(), [&](const NetworkEntry &entry) {
            return old ? std::tie(entry.stepId, entry.host, entry.port, entry.outcome)
                             == std::tie(old->stepId, old->host, old->port, old->outcome)
                       : canAllow(entry, log.network);
        });
        const int at = place == log.entries.end() ? 0 : int(place - log.entries.begin());
        const int scrolled = m_table->verticalScrollBar()->value();
        m_rows->setLog(std::move(log));
        if (m_rows->rowCount() == 0)
            return m_state->showEmpty(Icon::Globe, Tr::tr("No connections"),
                                      Tr::tr("Each destination that the box tries appears here, allowed or not."));
        m_state->showContent();
        m_table->setCurrentIndex(m_rows->index(at, 0));
        m_table->verticalScrollBar()->setValue(scrolled);
        explain();
    }

    const NetworkEntry *current() const
    {
        const QModelIndex index = m_table->currentIndex();
        return index.isValid() ? &m_rows->log().entries[index.row()] : nullptr;
    }

    void explain()
    {
        const NetworkEntry *entry = current();
        const BoxSummary *box = m_session.inventory().find(m_boxId);
        m_explanation->setText(entry ? entryExplanation(*entry, m_rows->log().network) : QString());
        m_allow->setVisible(entry && box && isAlive(box->status) && canAllow(*entry, m_rows->log().network));
    }

    // The name is the agent's choice, and rows move, so the person sees it once more.
    void askToAllow()
    {
        if (m_allow->isHidden())
            return;
        auto *dialog =
            new FormDialog(Tr::tr("Allow this name?"),
                           Tr::tr("Until it stops, this box can send anything that it holds there. Leave the "
                                  "port out to allow all ports, or begin with “*.” to allow all names below one."),
                           Tr::tr("Allow"), this);
        dialog->setObjectName("allowDialog");
        QLineEdit *name = lineField(Tr::tr("Name"), {}, "allowedName", dialog);
        name->setText(plainLine(current()->destination()));
        dialog->addField(Tr::tr("Name"), name);
        connect(name, &QLineEdit::textChanged, dialog,
                [dialog](const QString &text) { dialog->actionButton()->setDisabled(text.trimmed().isEmpty()); });
        connect(dialog, &QDialog::accepted, this, [this, name] {
            m_session.perform(operations::allowName, {m_boxId, name->text().trimmed().toStdString()}, this,
                              [this](bool) { m_loader->loadNow(); });
        });
        dialog->open();
    }

    Session &m_session;
    std::string m_boxId;
    NetworkRows *m_rows;
    Label *m_policy;
    Label *m_policyDetail;
    QPushButton *m_older;
    QTreeView *m_table;
    Label *m_explanation;
    QPushButton *m_allow;
    BoxLoader *m_loader;
    StateView *m_state = nullptr;
    int m_pages = 1;
};

} // namespace

void followNetwork(Session &session, const std::string &boxId, QObject *context,
                   const std::function<void(const NetworkEvent &)> &changed)
{
    QObject::connect(&session.stream(), &EventStream::received, context, [boxId, changed](const ServerEvent &event) {
        if (event.type != events::network)
            return;
        if (const Result<NetworkEvent> news = fromJsonText<NetworkEvent>(event.data); news && news->boxId == boxId)
            changed(*news);
    });
}

QWidget *networkTab(Session &session, const std::string &boxId, QWidget *parent)
{
    return new NetworkTab(session, boxId, parent);
}

} // namespace vitrine::ui
