#include "ui/screen/screen_panel.h"

#include "protocol/input_types.h"
#include "ui/files/drop_zone.h"
#include "ui/files/file_transfers.h"
#include "ui/files/transfer_bar.h"
#include "ui/screen/full_screen.h"
#include "ui/screen/screen_bar.h"
#include "ui/screen/screen_controls.h"
#include "ui/screen/screen_view.h"
#include "ui/session/session.h"
#include "ui/text/box_wording.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/picture_view.h"
#include "ui/widgets/state_view.h"

#include <QClipboard>
#include <QEvent>
#include <QGridLayout>
#include <QGuiApplication>
#include <QPushButton>
#include <QScrollArea>
#include <QShortcut>
#include <QStackedLayout>

namespace vitrine::ui {
namespace {

constexpr Millis extendWithin = 10min;
constexpr const char *dropFolder = "/work/uploads";

} // namespace

ScreenPanel::ScreenPanel(Session &session, const std::string &boxId, QWidget *parent)
    : Card(parent)
    , m_session(session)
    , m_boxId(boxId)
    , m_link(session.client(), boxId)
    , m_input(m_link, session.client(), boxId)
    , m_content(new QWidget(this))
    , m_bar(new ScreenBar(session, boxId, m_content))
{
    m_content->setLayout(column({m_bar, rule(m_content), {makeStage(), 1}}, 0));
    setLayout(column({m_content}, 0));
    setMinimumHeight(240);

    connect(m_bar->paste, &QPushButton::clicked, this, &ScreenPanel::pasteIntoBox);
    connect(m_bar->copy, &QPushButton::clicked, this, &ScreenPanel::copyFromBox);
    connect(m_bar->fullScreen, &QPushButton::clicked, this, [this] { setFullScreen(!m_fullScreen); });
    connect(m_bar->actualSize, &QPushButton::toggled, this, [this](bool actual) {
        m_view->setActualSize(actual);
        m_live->setFocusPolicy(actual ? Qt::TabFocus : Qt::NoFocus); // its arrows scroll
        hugScreen();
    });
    new QShortcut(Qt::Key_F11, this, [this] { setFullScreen(!m_fullScreen && m_stage->currentWidget() == m_live); });

    m_second.setSingleShot(true);
    m_told.setSingleShot(true);
    connect(&m_second, &QTimer::timeout, this, &ScreenPanel::refresh);
    connect(&m_told, &QTimer::timeout, this, [this] { tell(m_news, {}); });
    connect(&session.inventory(), &Inventory::boxesChanged, this, &ScreenPanel::refresh);
    connect(&session, &Session::stateChanged, this, &ScreenPanel::refresh);
    connect(&m_link, &ScreenLink::liveChanged, this, &ScreenPanel::refresh, Qt::QueuedConnection);
    connect(&m_input, &InputQueue::failed, this, [this](const Error &why) { tell(m_failure, errorText(why)); });
}

// The widgets use the link, so they go before it does.
ScreenPanel::~ScreenPanel()
{
    m_controls.reset();
    delete m_content;
}

QWidget *ScreenPanel::makeStage()
{
    auto *stage = new Band(Tone::Stage, m_content);
    m_live = new QScrollArea(stage);
    m_view = new ScreenView(m_link, m_live);
    m_live->setObjectName("screenArea");
    m_live->setAccessibleName(Tr::tr("The part of the screen that is shown"));
    m_live->setFrameShape(QFrame::NoFrame);
    m_live->setFocusPolicy(Qt::NoFocus);
    m_live->setWidgetResizable(true);
    m_live->setWidget(m_view);
    m_poster = new PictureView(m_session.pictures(), Fit::Whole, stage);
    auto *blank = new StateView(nullptr, "blankScreen", stage);
    blank->showEmpty(Icon::Desktop, Tr::tr("Nothing on the screen yet"),
                     Tr::tr("It comes on when a program opens a window, or when you take over."));
    m_blank = blank;
    auto *layers = new QWidget(stage);
    m_stage = new QStackedLayout(layers);
    for (QWidget *layer : std::initializer_list<QWidget *>{m_blank, m_poster, m_live})
        m_stage->addWidget(layer);

    // Messages lie over the screen, so that it does not move under the person's mouse.
    FileTransfers &transfers = FileTransfers::of(m_session, m_boxId);
    m_news = new Banner(Banner::Kind::News, "screenNews", stage);
    m_failure = new Banner(Banner::Kind::Failure, "screenFailure", stage);
    auto *grid = new QGridLayout(stage);
    grid->setContentsMargins({});
    grid->addWidget(layers, 0, 0);
    grid->addLayout(column({spring(), m_news, m_failure, transferBar(transfers, stage)}, 8, {16, 16, 16, 16}), 0, 0);

    acceptDroppedFiles(
        stage,
        [this] {
            const BoxSummary *box = m_session.inventory().find(m_boxId);
            return box && isAlive(box->status) ? Tr::tr("Drop to upload to %1").arg(dropFolder) : QString();
        },
        [&transfers](const QStringList &paths) { transfers.upload(paths, dropFolder, OnClash::KeepBoth); });
    return stage;
}

std::optional<QPoint> ScreenPanel::pointer() const
{
    return m_view->pointer();
}

bool ScreenPanel::isPressed() const
{
    return m_view->isPressed();
}

bool ScreenPanel::event(QEvent *event)
{
    // A minimised window hides its widgets without changing isVisible().
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide) {
        m_shown = event->type() == QEvent::Show;
        refresh();
    }
    if (event->type() == QEvent::Resize)
        hugScreen();
    return Card::event(event);
}

// No taller than the screen needs at this width, so that it has no bands above and below.
void ScreenPanel::hugScreen()
{
    const int fitted = width() * m_shape.height() / qMax(1, m_shape.width());
    const int picture = m_bar->actualSize->isChecked() ? qMax(fitted, m_view->minimumSizeHint().height()) : fitted;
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
    const bool shown = m_shown || m_fullScreen;
    // The engine ends a takeover that has no viewer, but someone who works in another tab of the box has not left.
    const bool staysNear = control && !isVisible() && window()->isVisible() && !window()->isMinimized();
    setControlled(control && shown);
    m_link.setWanted(hasScreen && (shown || staysNear) && m_session.state() == Session::State::Connected);

    m_shape = m_link.frame().isNull() ? QSize(box->screen.width, box->screen.height) : m_link.frame().size();
    hugScreen();
    m_poster->setPicture(posterOf(*box));
    if (hasScreen && (!m_link.frame().isNull() || box->posterId.empty()))
        m_stage->setCurrentWidget(m_live);
    else
        m_stage->setCurrentWidget(running && box->posterId.empty() ? m_blank : m_poster);

    const bool usable = m_controls && m_link.isLive();
    if (usable && !m_hadControl)
        m_view->setFocus();
    m_hadControl = control && (usable || m_hadControl);

    setEdge(control ? Tone::Attention : Tone::Border, control ? 3 : 1);
    if (m_fullScreen)
        m_fullScreen->setFramed(control);
    const QString screenSize =
        m_link.isLive() && !control ? QString("%1 × %2").arg(m_shape.width()).arg(m_shape.height()) : QString();
    m_bar->showBox(*box, {connectionText(*box), m_stage->currentWidget() == m_live, m_link.isLive(), bool(m_fullScreen),
                          screenSize});
    if (shown && box->activity && !control)
        m_second.start(1s);
}

void ScreenPanel::setControlled(bool controlled)
{
    if (!controlled) {
        m_controls.reset();
    } else if (!m_controls) {
        m_controls = std::make_unique<ScreenControls>(*m_view, m_input);
        connect(m_controls.get(), &ScreenControls::used, this, &ScreenPanel::keepControl);
    }
}

QString ScreenPanel::connectionText(const BoxSummary &box) const
{
    if (m_link.isLive()) {
        if (personHasControl(box))
            return Tr::tr("Shift+Esc frees the keyboard");
        return dotted({Tr::tr("Live"), Tr::tr("view only")});
    }
    if (m_link.isWanted() || m_stage->currentWidget() == m_live)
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

void ScreenPanel::setFullScreen(bool full)
{
    if (full == bool(m_fullScreen))
        return;
    if (full) {
        m_fullScreen = new FullScreen(m_content, this, [this] { setFullScreen(false); });
    } else {
        layout()->addWidget(m_content);
        m_content->lower(); // beneath the card's edge
        m_fullScreen->hide();
        std::exchange(m_fullScreen, nullptr)->deleteLater();
        activateWindow();
    }
    m_hadControl = false; // so that the screen gets the keyboard again
    refresh();
}

void ScreenPanel::pasteIntoBox()
{
    const std::string text = QGuiApplication::clipboard()->text().remove(QChar(0)).toStdString();
    if (text.empty())
        return tell(m_news, Tr::tr("Your clipboard holds no text."));
    if (text.size() > maxClipboardBytes)
        return tell(m_failure,
                    Tr::tr("Your clipboard holds more than 1 MiB. Drop it on the screen as a file instead."));
    m_session.client().call(operations::setClipboard, {{text}, m_boxId}, this, [this](const Result<Empty> &set) {
        if (!set)
            return tell(m_failure, errorText(set.error()));
        if (m_controls) {
            m_view->setFocus();
            m_controls->pressPaste();
        }
    });
}

void ScreenPanel::copyFromBox()
{
    m_session.client().call(operations::readClipboard, {m_boxId}, this, [this](const Result<ClipboardText> &read) {
        if (!read)
            return tell(m_failure, errorText(read.error()));
        if (read->text.empty())
            return tell(m_news, Tr::tr("The box's clipboard holds no text. Copy something in the box first."));
        QGuiApplication::clipboard()->setText(QString::fromStdString(read->text));
        // The box chose this text, so the person is shown what they now hold.
        tell(m_news, Tr::tr("Copied: %1").arg(plainLine(read->text, 200)));
    });
}

void ScreenPanel::tell(Banner *banner, const QString &message)
{
    (banner == m_news ? m_failure : m_news)->setMessage({});
    banner->setMessage(message);
    if (!message.isEmpty())
        m_told.start(banner == m_news ? 4s : 10s);
}

} // namespace vitrine::ui
