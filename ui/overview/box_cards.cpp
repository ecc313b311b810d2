#include "ui/overview/box_cards.h"

#include "ui/box/box_actions.h"
#include "ui/overview/glance_view.h"
#include "ui/session/session.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"

#include <QKeyEvent>
#include <QLocale>

#include <array>

namespace vitrine::ui {
namespace {

constexpr QMargins cardPadding(15, 13, 15, 13);

// For a review, or for a request to take over.
class ReadyCard : public BoxCard
{
public:
    ReadyCard(CardSources &shared, const std::string &boxId, QWidget *parent)
        : BoxCard(shared, boxId, parent)
        , m_glance(new GlanceView(shared.session.pictures(), shared.thumbnails, this))
        , m_what((new Label({}, Type::Body, Tone::Muted, this))->wrapped(2)->named("what"))
        , m_asked(new Label({}, Type::Small, Tone::Muted, this))
        , m_review(button(Tr::tr("Review"), "review", this, ButtonKind::Primary))
        , m_takeOver(button(Tr::tr("Take over"), "takeOver", this, ButtonKind::Primary))
    {
        connect(m_review, &QPushButton::clicked, this, &ReadyCard::open);
        connect(m_takeOver, &QPushButton::clicked, this, [this, boxId] {
            sources().session.perform(operations::takeControl, {.id = boxId});
            open();
        });
        connect(&shared.reviews, &ReviewFacts::changed, this, &BoxCard::refresh);
        setFocusPolicy(Qt::NoFocus);
        for (Label *&pill : m_pills)
            pill = (new Label({}, Type::Small, Tone::Muted, this))->asPill()->named("fact");
        QLayout *words = column({title(), m_what, row({m_pills[0], m_pills[1], m_pills[2], spring()}, 6), spring(),
                                 row({m_review, m_takeOver, spring(), m_asked})},
                                5, cardPadding);
        setLayout(row({m_glance, rule(this, Qt::Vertical), {words, 1}}, 0));
    }

protected:
    void showBox(const BoxSummary &box) override
    {
        const std::optional<PendingTakeover> &request = box.takeoverRequest;
        if (!request && !box.review)
            return; // it is about to move to another group
        m_glance->showBox(box);
        m_review->setVisible(!request);
        m_takeOver->setVisible(bool(request));
        m_what->setText(plainLine(request ? request->note : box.review->what, 1000));
        m_asked->setText(Tr::tr("Asked %1").arg(agoText(request ? request->at : box.review->at)));
        const QStringList facts = request ? QStringList() : sources().reviews.of(box.review->reviewId);
        int room = width() - pictureWidth() - cardPadding.left() - cardPadding.right();
        for (int index = 0; index < int(m_pills.size()); ++index) {
            m_pills[index]->setText(facts.value(index));
            room -= m_pills[index]->sizeHint().width() + 6;
            m_pills[index]->setVisible(index < facts.size() && room >= -6);
        }
    }

    void resizeEvent(QResizeEvent *) override
    {
        m_glance->setFixedWidth(pictureWidth());
        refresh();
    }

private:
    int pictureWidth() const { return qMin(width() * 47 / 100, height() * 16 / 10); }

    GlanceView *m_glance;
    Label *m_what;
    Label *m_asked;
    std::array<Label *, 3> m_pills{};
    QPushButton *m_review;
    QPushButton *m_takeOver;
};

class WorkingCard : public BoxCard
{
public:
    WorkingCard(CardSources &shared, const std::string &boxId, QWidget *parent)
        : BoxCard(shared, boxId, parent)
        , m_glance(new GlanceView(shared.session.pictures(), shared.thumbnails, this))
        , m_doing((new Label({}, Type::Body, Tone::Text, this))->named("doing"))
        , m_figures((new Label({}, Type::Body, Tone::Muted, this))->named("figures"))
    {
        setLayout(column({{m_glance, 1}, rule(this), column({title(), m_doing, m_figures}, 1, cardPadding)}, 0));
        connect(&shared.usage, &UsageWatch::changed, this, &BoxCard::refresh);
    }

protected:
    void showBox(const BoxSummary &box) override
    {
        m_glance->showBox(box);
        m_doing->setText(boxDetail(box));
        m_doing->setTone(box.diskProblem.empty() ? Tone::Text : Tone::Bad);
        const BoxFigures figures = sources().usage.figuresOf(box.id);
        const bool showsCpu = figures.cpuPercent && box.status == BoxState::Ready;
        m_figures->setText(
            dotted({box.activity ? durationText(
                        std::max<Millis>(1s, std::chrono::floor<std::chrono::seconds>(now() - box.activity->since)))
                                 : agoText(box.lastUsedAt),
                    showsCpu ? Tr::tr("%1% CPU").arg(QLocale().toString(*figures.cpuPercent)) : QString(),
                    figures.memoryMb ? memoryText(*figures.memoryMb) : QString()}));
    }

private:
    GlanceView *m_glance;
    Label *m_doing;
    Label *m_figures;
};

class LeftCard : public BoxCard
{
public:
    LeftCard(CardSources &shared, const std::string &boxId, QWidget *parent)
        : BoxCard(shared, boxId, parent)
        , m_story((new Label({}, Type::Body, Tone::Muted, this))->named("story"))
        , m_fate((new Label({}, Type::Small, Tone::Muted, this))->asPill()->named("fate"))
    {
        QPushButton *resume = copyButton(
            Tr::tr("Continue"), Tr::tr("Prompt copied"), "continue", [boxId] { return pickUpPrompt(boxId); }, this);
        resume->setToolTip(Tr::tr("Copies a prompt with which an agent picks this box up"));
        QPushButton *stop = button(Tr::tr("Shut down"), "shutDown", this);
        connect(stop, &QPushButton::clicked, this, [this, boxId] { askToStop(sources().session, boxId, this); });
        QLayout *words = column({row({title(), m_fate, spring()}), row({gap(dotIndent), m_story}, 0)}, 1);
        setLayout(row({{words, 1}, resume, stop}, 8, cardPadding));
    }

protected:
    void showBox(const BoxSummary &box) override
    {
        const QString note = latestNote(box);
        const QString when = agoText(box.lastUsedAt);
        m_story->setText(note.isEmpty() ? Tr::tr("The AI has left. The box was last used %1.").arg(when)
                                        : Tr::tr("The AI has left. Its last step, %1, was “%2”.").arg(when, note));
        m_fate->setText(boxDetail(box));
    }

private:
    Label *m_story;
    Label *m_fate;
};

class StoppedCard : public BoxCard
{
public:
    StoppedCard(CardSources &shared, const std::string &boxId, QWidget *parent)
        : BoxCard(shared, boxId, parent)
        , m_poster(new PictureView(shared.session.pictures(), Fit::Cover, this))
        , m_when(new Label({}, Type::Body, Tone::Muted, this))
    {
        setLayout(column({{m_poster, 1}, rule(this), column({title(), m_when}, 1, cardPadding)}, 0));
    }

protected:
    void showBox(const BoxSummary &box) override
    {
        m_poster->setPicture(posterOf(box));
        m_when->setText(boxDetail(box));
    }

private:
    PictureView *m_poster;
    Label *m_when;
};

} // namespace

BoxCard::BoxCard(CardSources &sources, std::string boxId, QWidget *parent)
    : Card(parent)
    , m_sources(sources)
    , m_boxId(std::move(boxId))
    , m_title((new Label({}, Type::Strong, Tone::Text, this))->named("cardTitle"))
{
    setObjectName("card " + QString::fromStdString(m_boxId));
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
}

void BoxCard::refresh()
{
    const BoxSummary *box = m_sources.session.inventory().find(m_boxId);
    if (!box)
        return;
    m_title->setText(boxTitle(*box));
    m_title->setDot(boxTone(*box));
    setAccessibleName(m_title->text());
    setAccessibleDescription(boxDetail(*box));
    showBox(*box);
}

void BoxCard::open() const
{
    const BoxSummary *box = m_sources.session.inventory().find(m_boxId);
    m_sources.navigate({box && awaitsReview(*box) ? Place::Review : Place::Box, m_boxId});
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
            open();
        return true;
    case QEvent::KeyPress:
        if (const int key = static_cast<QKeyEvent *>(event)->key();
            key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space) {
            open();
            return true;
        }
        break;
    default:
        break;
    }
    return Card::event(event);
}

BoxCard *makeBoxCard(Group group, CardSources &sources, const std::string &boxId, QWidget *parent)
{
    if (group == Group::ReadyForYou)
        return new ReadyCard(sources, boxId, parent);
    if (group == Group::AiStopped)
        return new LeftCard(sources, boxId, parent);
    if (group == Group::Stopped)
        return new StoppedCard(sources, boxId, parent);
    return new WorkingCard(sources, boxId, parent);
}

int narrowestCard(Group group)
{
    if (group == Group::AiStopped)
        return QWIDGETSIZE_MAX;
    return group == Group::ReadyForYou ? 520 : group == Group::Working ? 300 : 200;
}

int cardHeight(Group group, int width)
{
    if (group == Group::ReadyForYou)
        return 164;
    const int words =
        (group == Group::Working ? 3 : 2) * (lineHeight(Type::Body) + 1) + cardPadding.top() + cardPadding.bottom();
    return group == Group::AiStopped ? words : words + width * 10 / 16;
}

} // namespace vitrine::ui
