#include "ui/overview/box_cards.h"

#include "ui/box/box_actions.h"
#include "ui/session/session.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/picture_view.h"

#include <QKeyEvent>

namespace vitrine::ui {
namespace {

constexpr QMargins cardPadding(15, 13, 15, 13);

// For a review, or for a request to take over.
class ReadyCard : public BoxCard
{
public:
    ReadyCard(Session &session, const std::string &boxId, const std::function<void()> &open, QWidget *parent)
        : BoxCard(open, parent)
        , m_poster(new PictureView(session.pictures(), Fit::Cover, this))
        , m_what((new Label({}, Type::Body, Tone::Muted, this))->wrapped(3)->named("what"))
        , m_asked((new Label({}, Type::Small, Tone::Muted, this))->asPill())
        , m_review(button(Tr::tr("Review"), "review", this, ButtonKind::Primary))
        , m_takeOver(button(Tr::tr("Take over"), "takeOver", this, ButtonKind::Primary))
    {
        connect(m_review, &QPushButton::clicked, this, open);
        connect(m_takeOver, &QPushButton::clicked, this, [&session, boxId, open] {
            session.perform(operations::takeControl, {.id = boxId});
            open();
        });
        setFocusPolicy(Qt::NoFocus);
        setFixedHeight(160);
        m_poster->setFixedWidth(256);
        setLayout(row(
            {m_poster,
             rule(this, Qt::Vertical),
             {column({title(), m_what, spring(), row({m_review, m_takeOver, spring(), m_asked})}, 6, cardPadding), 1}},
            0));
    }

    void showBox(const BoxSummary &box) override
    {
        BoxCard::showBox(box);
        m_poster->setPicture(posterOf(box));
        const std::optional<PendingTakeover> &request = box.takeoverRequest;
        m_review->setVisible(!request);
        m_takeOver->setVisible(bool(request));
        m_what->setText(plainLine(request ? request->note : box.review->what, 1000));
        m_asked->setText(Tr::tr("Asked %1").arg(agoText(request ? request->at : box.review->at)));
    }

private:
    PictureView *m_poster;
    Label *m_what;
    Label *m_asked;
    QPushButton *m_review;
    QPushButton *m_takeOver;
};

class WorkingCard : public BoxCard
{
public:
    WorkingCard(Session &session, const std::function<void()> &open, QWidget *parent)
        : BoxCard(open, parent)
        , m_poster(new PictureView(session.pictures(), Fit::Cover, this))
        , m_doing((new Label({}, Type::Body, Tone::Text, this))->named("doing"))
        , m_facts(new Label({}, Type::Body, Tone::Muted, this))
    {
        setLayout(column({m_poster, rule(this), column({title(), m_doing, m_facts}, 1, cardPadding)}, 0));
    }

    void showBox(const BoxSummary &box) override
    {
        BoxCard::showBox(box);
        m_poster->setPicture(posterOf(box));
        m_doing->setText(boxDetail(box));
        m_facts->setText(dotted({box.activity ? Tr::tr("running") : agoText(box.lastUsedAt),
                                 plainLine(box.agent.name, 40), plainLine(box.image, 40)}));
    }

protected:
    void resizeEvent(QResizeEvent *) override { m_poster->setFixedHeight(width() * 10 / 16); }

private:
    PictureView *m_poster;
    Label *m_doing;
    Label *m_facts;
};

class LeftCard : public BoxCard
{
public:
    LeftCard(Session &session, const std::string &boxId, const std::function<void()> &open, QWidget *parent)
        : BoxCard(open, parent)
        , m_story(new Label({}, Type::Body, Tone::Muted, this))
    {
        QPushButton *resume = copyButton(
            Tr::tr("Continue"), Tr::tr("Prompt copied"), "continue", [boxId] { return pickUpPrompt(boxId); }, this);
        resume->setToolTip(Tr::tr("Copies a prompt with which an agent picks this box up"));
        QPushButton *stop = button(Tr::tr("Shut down"), "shutDown", this);
        connect(stop, &QPushButton::clicked, this, [this, &session, boxId] { askToStop(session, boxId, this); });
        setLayout(row({{column({title(), row({gap(dotIndent), m_story}, 0)}, 1), 1}, resume, stop}, 8, cardPadding));
    }

    void showBox(const BoxSummary &box) override
    {
        BoxCard::showBox(box);
        const QString note = latestNote(box);
        const QString when = agoText(box.lastUsedAt);
        m_story->setText(note.isEmpty() ? Tr::tr("The AI has left. It started this box %1.").arg(when)
                                        : Tr::tr("The AI has left. Its last step, %1, was “%2”.").arg(when, note));
    }

private:
    Label *m_story;
};

} // namespace

BoxCard::BoxCard(std::function<void()> open, QWidget *parent)
    : Card(parent)
    , m_open(std::move(open))
    , m_title((new Label({}, Type::Strong, Tone::Text, this))->named("cardTitle"))
{
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
}

void BoxCard::showBox(const BoxSummary &box)
{
    m_title->setText(boxTitle(box));
    m_title->setDot(boxTone(box));
    setAccessibleName(boxTitle(box));
    setAccessibleDescription(boxDetail(box));
}

bool BoxCard::event(QEvent *event)
{
    switch (event->type()) {
    case QEvent::Enter:
    case QEvent::Leave:
    case QEvent::FocusIn:
    case QEvent::FocusOut:
        setEdge(hasFocus() || event->type() == QEvent::Enter ? Tone::Accent : Tone::Border, hasFocus() ? 2 : 1);
        break;
    case QEvent::MouseButtonPress:
        return true; // or the release would go elsewhere
    case QEvent::MouseButtonRelease:
        if (const auto *mouse = static_cast<QMouseEvent *>(event);
            mouse->button() == Qt::LeftButton && rect().contains(mouse->pos()))
            m_open();
        return true;
    case QEvent::KeyPress:
        if (const int key = static_cast<QKeyEvent *>(event)->key();
            key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space) {
            m_open();
            return true;
        }
        break;
    default:
        break;
    }
    return Card::event(event);
}

BoxCard *makeBoxCard(Group group, Session &session, const std::string &boxId, const Navigate &navigate, QWidget *parent)
{
    const auto open = [&session, navigate, boxId] {
        const BoxSummary *box = session.inventory().find(boxId);
        navigate({box && awaitsReview(*box) ? Place::Review : Place::Box, boxId});
    };
    if (group == Group::ReadyForYou)
        return new ReadyCard(session, boxId, open, parent);
    if (group == Group::AiStopped)
        return new LeftCard(session, boxId, open, parent);
    return new WorkingCard(session, open, parent);
}

} // namespace vitrine::ui
