#include "ui/review/review_page.h"

#include "protocol/review_types.h"
#include "ui/box/box_actions.h"
#include "ui/session/session.h"
#include "ui/steps/step_model.h"
#include "ui/steps/step_views.h"
#include "ui/text/plain.h"
#include "ui/text/step_wording.h"
#include "ui/text/tr.h"
#include "ui/theme/painting.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/surfaces.h"

#include <QPlainTextEdit>

namespace vitrine::ui {
namespace {

QWidget *findingRows(const std::vector<Finding> &findings, QWidget *parent)
{
    QBoxLayout *rows = column({}, 0);
    QWidget *list = pane(rows, parent);
    for (const Finding &finding : findings) {
        if (!rows->isEmpty())
            rows->addWidget(rule(list));
        Label *title = (new Label(finding.title, Type::Body, Tone::Text, list))->named("finding");
        title->setDot(finding.tone);
        rows->addLayout(
            column({title, row({gap(dotIndent), new Label(finding.detail, Type::Small, Tone::Muted, list)}, 0)}, 0,
                   {14, 11, 14, 10}));
    }
    return list;
}

} // namespace

ReviewPage::ReviewPage(Session &session, const std::string &boxId, const Navigate &navigate, QWidget *parent)
    : BoxFrame(session, boxId, parent)
{
    setObjectName("reviewPage");
    QPushButton *open = button(Tr::tr("Open box"), "openBox", this);
    connect(open, &QPushButton::clicked, this, [navigate, boxId] { navigate({Place::Box, boxId}); });
    addButton(open);
    addButton(controlButton(session, boxId, false, this));

    addTab(Tr::tr("Try it"), [this](QWidget *tabs) { return screenAndStrip(tabs); });
    addSide(side());
    if (const BoxSummary *box = session.inventory().find(boxId); box && box->status == BoxState::Frozen)
        session.perform(operations::wake, {boxId});

    follow([this](const BoxSummary &box) {
        if (!box.review)
            return; // the window is about to leave this page
        if (std::exchange(m_reviewId, box.review->reviewId) != box.review->reviewId)
            m_sending = false;
        setSubtitle(plainLine(box.review->what, 4000));
        updateButtons();
    });
}

QWidget *ReviewPage::findingsCard()
{
    QWidget *holder = pane(column({}), this);
    connect(&steps(), &StepModel::changed, holder, [this, holder] {
        qDeleteAll(holder->findChildren<QWidget *>(Qt::FindDirectChildrenOnly));
        holder->layout()->addWidget(findingRows(findingsOf(steps().steps()), holder));
    });
    return titledCard(Tr::tr("What the engine saw"), holder, this);
}

QWidget *ReviewPage::side()
{
    m_feedback = textField(Tr::tr("Your feedback"), "feedback", this);
    m_feedback->setPlaceholderText(Tr::tr("Write to the AI…"));
    m_feedback->setPlainText(draft());
    m_requestChanges = button(Tr::tr("Request changes"), "requestChanges", this);
    m_approve = button(Tr::tr("Approve"), "approve", this, ButtonKind::Primary);
    connect(m_feedback, &QPlainTextEdit::textChanged, this, [this] { draft() = m_feedback->toPlainText(); });
    connect(m_requestChanges, &QPushButton::clicked, this, [this] { answer(Verdict::ChangesRequested); });
    connect(m_approve, &QPushButton::clicked, this, [this] { answer(Verdict::Approved); });
    return pane(column({findingsCard(),
                        {titledCard(Tr::tr("Your feedback"), m_feedback, this), 1},
                        row({{m_requestChanges, 1}, {m_approve, 1}})},
                       12),
                this);
}

QString &ReviewPage::draft() const
{
    return session().draft("review " + boxId());
}

void ReviewPage::updateButtons()
{
    m_requestChanges->setDisabled(m_sending);
    m_approve->setDisabled(m_sending);
}

void ReviewPage::answer(Verdict verdict)
{
    const std::string message = draft().trimmed().toStdString();
    if (verdict == Verdict::ChangesRequested && message.empty()) {
        m_feedback->clear();
        m_feedback->setPlaceholderText(Tr::tr("Say what should change first…"));
        m_feedback->setFocus();
        return;
    }
    m_sending = true;
    updateButtons();
    // The event that closes this page can come before the answer, so the draft goes now and returns on failure.
    draft().clear();
    session().perform(operations::answer, {m_reviewId, verdict, message}, this, [this](bool sent) {
        if (sent)
            return m_feedback->clear();
        draft() = m_feedback->toPlainText();
        m_sending = false;
        updateButtons();
    });
}

} // namespace vitrine::ui
