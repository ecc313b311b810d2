#include "ui/screen/screen_panel.h"

#include "ui/screen/recording_button.h"
#include "ui/screen/screen_view.h"
#include "ui/session/session.h"
#include "ui/text/box_wording.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/picture_view.h"

#include <QEvent>
#include <QStackedLayout>

namespace vitrine::ui {
namespace {

constexpr Millis extendWithin = 10min;
constexpr int roomForTiming = 600;

} // namespace

ScreenPanel::ScreenPanel(Session &session, const std::string &boxId, QWidget *parent)
    : Card(parent)
    , m_session(session)
    , m_boxId(boxId)
    , m_link(session.client(), boxId)
    , m_bar(new Band(Tone::Surface, this))
    , m_doing((new Label({}, Type::Strong, Tone::Text, this))->named("screenDoing"))
    , m_timing(new Label({}, Type::Body, Tone::Muted, this))
    , m_connection((new Label({}, Type::Body, Tone::Muted, this))->named("screenState"))
    , m_recording(new RecordingButton(session, boxId, this))
    , m_view(new ScreenView(m_link, this))
    , m_poster(new PictureView(session.pictures(), Fit::Whole, this))
    , m_blank(emptyState(Tr::tr("Nothing on the screen yet"),
                         Tr::tr("It comes on when a program opens a window, or when you take over."), this))
{
    auto *stage = new Band(Tone::Stage, this);
    m_stage = new QStackedLayout(stage);
    for (QWidget *layer : std::initializer_list<QWidget *>{m_blank, m_poster, m_view})
        m_stage->addWidget(layer);
    m_connection->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_bar->setLayout(row({m_doing, m_timing, spring(), gap(8), m_connection, m_recording}, 8, {14, 0, 14, 0}));
    m_bar->setFixedHeight(m_doing->sizeHint().height() + 24); // the same with the button, so that the screen stays put
    m_recording->hide();
    setLayout(column({m_bar, rule(this), {stage, 1}}, 0));
    setMinimumHeight(240);

    m_second.setSingleShot(true);
    connect(&m_second, &QTimer::timeout, this, &ScreenPanel::refresh);
    connect(&session.inventory(), &Inventory::boxesChanged, this, &ScreenPanel::refresh);
    connect(&session, &Session::stateChanged, this, &ScreenPanel::refresh);
    connect(&m_link, &ScreenLink::liveChanged, this, &ScreenPanel::refresh, Qt::QueuedConnection);
    connect(m_view, &ScreenView::used, this, &ScreenPanel::keepControl);
}

ScreenPanel::~ScreenPanel()
{
    m_view->setInteractive(false); // the view outlives the link, and must not use it then
}

bool ScreenPanel::event(QEvent *event)
{
    // A minimised window hides its widgets without changing isVisible().
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide) {
        m_shown = event->type() == QEvent::Show;
        refresh();
    }
    if (event->type() == QEvent::Resize) {
        m_timing->setVisible(width() >= roomForTiming);
        hugScreen();
    }
    return Card::event(event);
}

// No taller than the screen needs at this width, so that it has no bands above and below.
void ScreenPanel::hugScreen()
{
    const int picture = width() * m_shape.height() / qMax(1, m_shape.width());
    setMaximumHeight(qMax(minimumHeight(), m_bar->minimumHeight() + 1 + picture));
}

void ScreenPanel::refresh()
{
    const BoxSummary *box = m_session.inventory().find(m_boxId);
    if (!box)
        return;
    const bool running = box->status == BoxState::Ready;
    const bool control = personHasControl(*box);
    const bool hasScreen = running && (box->screenOn || control);
    m_view->setInteractive(control && m_shown);
    m_link.setWanted(hasScreen && m_shown && m_session.state() == Session::State::Connected);

    m_shape = m_link.frame().isNull() ? QSize(box->screen.width, box->screen.height) : m_link.frame().size();
    hugScreen();
    m_poster->setPicture(posterOf(*box));
    if (hasScreen && (!m_link.frame().isNull() || box->posterId.empty()))
        m_stage->setCurrentWidget(m_view);
    else
        m_stage->setCurrentWidget(running && box->posterId.empty() ? m_blank : m_poster);

    const bool usable = control && m_link.isLive();
    if (usable && !m_hadControl)
        m_view->setFocus();
    m_hadControl = control && (usable || m_hadControl);

    showBar(*box);
    if (m_shown && box->activity && !control)
        m_second.start(1s);
}

void ScreenPanel::showBar(const BoxSummary &box)
{
    const bool control = personHasControl(box);
    m_bar->setTone(control ? Tone::Attention : Tone::Surface);
    setEdge(control ? Tone::Attention : Tone::Border, control ? 3 : 1);
    m_doing->setDot(control ? Tone::OnAttention : boxTone(box));
    m_doing->setTone(control ? Tone::OnAttention : Tone::Text);
    for (Label *label : {m_timing, m_connection})
        label->setTone(control ? Tone::OnAttention : Tone::Muted);
    m_connection->setText(connectionText(box));
    m_recording->setVisible(control);

    if (control) {
        m_doing->setText(Tr::tr("You have control"));
        m_timing->setText(box.takeover
                              ? Tr::tr("The AI waits, until %1 at the latest").arg(clockText(box.takeover->until))
                              : QString());
    } else if (box.activity) {
        m_doing->setText(latestNote(box));
        m_timing->setText(
            durationText(qMax(1s, std::chrono::floor<std::chrono::seconds>(now() - box.activity->since))));
    } else if (box.review) {
        m_doing->setText(Tr::tr("Take over to try it yourself"));
        m_timing->clear();
    } else {
        const bool noted = box.status == BoxState::Ready && !latestNote(box).isEmpty();
        m_doing->setText(noted ? latestNote(box) : boxState(box));
        m_timing->setText(agoText(box.stoppedAt.value_or(box.lastUsedAt)));
    }
}

QString ScreenPanel::connectionText(const BoxSummary &box) const
{
    if (m_link.isLive()) {
        if (personHasControl(box))
            return Tr::tr("Shift+Esc frees the keyboard");
        return dotted({Tr::tr("Live"), Tr::tr("view only"),
                       QString("%1 × %2").arg(m_link.frame().width()).arg(m_link.frame().height())});
    }
    if (m_link.isWanted() || m_stage->currentWidget() == m_view)
        return m_link.frame().isNull() ? Tr::tr("Connecting…") : Tr::tr("Reconnecting…");
    return box.posterId.empty() ? Tr::tr("Screen off") : Tr::tr("Last picture");
}

// A takeover runs out, so that a forgotten one frees the agent. One that is being used is not forgotten.
void ScreenPanel::keepControl()
{
    const BoxSummary *box = m_session.inventory().find(m_boxId);
    if (!box || !box->takeover || box->takeover->until - now() > extendWithin || !m_justExtended.hasExpired())
        return;
    m_justExtended.setRemainingTime(20s);
    m_session.perform(operations::takeControl, {.id = m_boxId});
}

} // namespace vitrine::ui
