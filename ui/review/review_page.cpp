#include "ui/review/review_page.h"

#include "protocol/network_types.h"
#include "ui/box/box_actions.h"
#include "ui/changes/changes_tab.h"
#include "ui/markup/draft.h"
#include "ui/markup/workbench.h"
#include "ui/media/recordings_pane.h"
#include "ui/network/network_tab.h"
#include "ui/review/feedback_pane.h"
#include "ui/session/session.h"
#include "ui/steps/step_model.h"
#include "ui/steps/step_views.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/web/web_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/surfaces.h"

#include <QShortcut>

namespace vitrine::ui {
namespace {

enum TabIndex { TryTab, RecordingsTab, ChangesTab, StepsTab, NetworkTab };

} // namespace

ReviewPage::ReviewPage(Session &session, const std::string &boxId, const Navigate &navigate, QWidget *parent)
    : BoxFrame(session, boxId, parent)
{
    setObjectName("reviewPage");
    QPushButton *open = button(Tr::tr("Open box"), "openBox", this);
    connect(open, &QPushButton::clicked, this, [navigate, boxId] { navigate({Place::Box, boxId}); });
    addButton(open);
    m_control = pane(row({controlButton(session, boxId, false, this)}), this);
    m_control->hide();
    addButton(m_control);
    addBanner(diskBanner(session, boxId, this));
    addTabs();

    m_findingsHolder = pane(column({}), this);
    const auto edit = [this](const std::string &item) {
        showTab(TryTab);
        if (m_workbench)
            m_workbench->reopen(item);
    };
    addSide(pane(column({titledCard(Tr::tr("What the engine saw"), m_findingsHolder, this),
                         {feedbackPane(
                              session, boxId, [this] { return m_reviewId; }, edit, this),
                          1}},
                        12),
                 this));
    new QShortcut(markUpKeys, this, [this] {
        showTab(TryTab);
        if (m_workbench && !Draft::of(this->session(), this->boxId()).isSending())
            m_workbench->useTool(MarkKind::Circle);
    });
    if (const BoxSummary *box = session.inventory().find(boxId); box && box->status == BoxState::Frozen)
        session.perform(operations::wake, {boxId});

    connect(&steps(), &StepModel::changed, this, &ReviewPage::showEvidence);
    connect(&session, &Session::stale, this, &ReviewPage::loadCard);
    connect(&session.stream(), &EventStream::reviewChanged, this, &ReviewPage::showCard);
    followNetwork(session, boxId, this, [this](const NetworkEvent &event) { showNetwork(event.summary); });
    follow([this](const BoxSummary &box) {
        if (!box.review)
            return; // the window is about to leave this page
        setSubtitle(plainLine(box.review->what, 4000));
        if (std::exchange(m_reviewId, box.review->reviewId) != box.review->reviewId)
            loadCard();
    });
}

void ReviewPage::addTabs()
{
    addTab(Tr::tr("Try it"), [this](QWidget *tabs) {
        m_stage = pane(column({}), tabs);
        m_state = new StateView(m_stage, "reviewState", tabs);
        m_state->showLoading(Tr::tr("Loading the review…"));
        return m_state;
    });
    addTab(Tr::tr("Recordings"), [this](QWidget *tabs) { return recordingsPane(steps(), tabs); });
    addTab(Tr::tr("Changes"), [this](QWidget *tabs) { return changesTab(session(), boxId(), tabs); });
    addTab(Tr::tr("Steps"), [this](QWidget *tabs) {
        auto *timeline = new Card(tabs);
        timeline->setLayout(column({stepList(steps(), timeline)}));
        return timeline;
    });
    addTab(Tr::tr("Network"), [this](QWidget *tabs) { return networkTab(session(), boxId(), tabs); });
}

void ReviewPage::loadCard()
{
    // The card's figures end where the agent asked, but the box can go on connecting while it is tried.
    session().client().call(operations::networkLog, {.id = boxId(), .limit = 1}, this,
                            [this](const Result<NetworkLog> &log) {
                                if (log)
                                    showNetwork(log->summary);
                            });
    session().client().call(operations::reviews, {}, this, [this](const Result<ReviewList> &list) {
        if (!list && !m_card)
            m_state->showError(Tr::tr("The review could not be loaded"), errorText(list.error()),
                               [this] { loadCard(); });
        for (const ReviewCard &card : list.valueOr({}).reviews)
            showCard(card);
    });
}

void ReviewPage::showCard(const ReviewCard &card)
{
    if (card.reviewId != m_reviewId || card.outcome != ReviewOutcome::Waiting)
        return;
    const std::optional<ReviewCard> before = std::exchange(m_card, card);
    const bool isSame = before && before->reviewId == card.reviewId;
    if (isSame && !card.observed.changes) // the list was made before the event that brought them
        m_card->observed.changes = before->observed.changes;
    if (!isSame || before->url != card.url)
        showSubject();
    showEvidence();
}

void ReviewPage::showSubject()
{
    if (!m_card)
        return;
    delete m_workbench;
    const bool isWeb = m_card->open == ReviewOpens::Web;
    const Subject subject =
        isWeb ? (new WebPanel(session(), QUrl(QString::fromStdString(m_card->url)), m_stage))->subject()
              : screenSubject(session(), boxId(), m_stage);
    m_workbench = new Workbench(Draft::of(session(), boxId()), subject, nullptr, m_stage);
    m_stage->layout()->addWidget(m_workbench);
    m_control->setVisible(!isWeb);
    m_state->showContent();
    orderFocus();
}

void ReviewPage::showNetwork(const NetworkSummary &summary)
{
    m_network = summary;
    showEvidence();
}

void ReviewPage::showEvidence()
{
    setTabCount(RecordingsTab, steps().recorded()->rowCount());
    setTabCount(StepsTab, steps().rowCount());
    if (!m_card)
        return;
    Observed &observed = m_card->observed;
    observed.network = m_network.value_or(observed.network);
    setTabCount(ChangesTab, observed.changes ? int(observed.changes->filesTotal) : 0);
    setTabCount(NetworkTab, observed.network.destinations + int(observed.network.refusedNames.size()));
    if (!steps().isLoaded())
        return;
    const std::vector<Finding> findings = findingsOf(observed, steps().steps());
    if (std::exchange(m_findings, findings) == findings)
        return;
    qDeleteAll(m_findingsHolder->findChildren<QWidget *>(Qt::FindDirectChildrenOnly));
    m_findingsHolder->layout()->addWidget(
        findingRows(findings, std::bind_front(&ReviewPage::openEvidence, this), m_findingsHolder));
    orderFocus();
}

void ReviewPage::openEvidence(Finding::Topic topic)
{
    showTab(topic == Finding::Changes ? ChangesTab : topic == Finding::Network ? NetworkTab : StepsTab);
}

} // namespace vitrine::ui
