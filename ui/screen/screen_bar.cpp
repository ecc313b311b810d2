#include "ui/screen/screen_bar.h"

#include "ui/box/box_actions.h"
#include "ui/screen/recording_button.h"
#include "ui/screen/screen_controls.h"
#include "ui/text/box_wording.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/theme/painting.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icon_button.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"

#include <QKeySequence>
#include <QLayout>

namespace vitrine::ui {
namespace {

constexpr int buttonHeight = 28;

QString withKeys(const QString &action, QKeyCombination keys)
{
    return Tr::tr("%1 (%2)").arg(action, QKeySequence(keys).toString(QKeySequence::NativeText));
}

} // namespace

ScreenBar::ScreenBar(Session &session, const std::string &boxId, QWidget *parent)
    : Band(Tone::Surface, parent)
    , paste(iconButton(Icon::Clipboard, withKeys(Tr::tr("Paste into the box"), ScreenControls::pasteKeys),
                       "pasteIntoBox", this))
    , copy(iconButton(Icon::Copy, withKeys(Tr::tr("Take the box's clipboard"), ScreenControls::copyKeys), "copyFromBox",
                      this))
    , actualSize(button(Tr::tr("1:1"), "actualSize", this))
    , fullScreen(iconButton(Icon::FullScreen, {}, "fullScreen", this))
    , m_doing((new Label({}, Type::Strong, Tone::Text, this))->named("screenDoing"))
    , m_timing(new Label({}, Type::Body, Tone::Muted, this))
    , m_connection((new Label({}, Type::Body, Tone::Muted, this))->named("screenState"))
    , m_recording(new RecordingButton(session, boxId, this))
    , m_control(new QWidget(this))
{
    QPushButton *control = controlButton(session, boxId, true, m_control);
    control->setObjectName("fullScreenControl");
    control->setFixedHeight(buttonHeight);
    m_control->setLayout(row({control}, 0));
    actualSize->setCheckable(true);
    actualSize->setAccessibleName(Tr::tr("Actual size"));
    actualSize->setToolTip(plainToolTip(Tr::tr("Actual size")));
    actualSize->setFixedSize(buttonHeight + 8, buttonHeight);
    for (QPushButton *square : {paste, copy, fullScreen})
        square->setFixedSize(buttonHeight, buttonHeight);
    paste->setShortcut(ScreenControls::pasteKeys);
    copy->setShortcut(ScreenControls::copyKeys);
    fullScreen->setShortcut(ScreenControls::fullScreenKeys);
    setTabOrder(m_recording->findChild<QPushButton *>(), paste);
    for (const auto &[first, second] : {std::pair(paste, copy), {copy, actualSize}, {actualSize, fullScreen}})
        setTabOrder(first, second);

    for (Label *whole : {m_timing, m_connection}) // makeRoom() shows them whole or not at all
        whole->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    setLayout(row({m_doing, m_timing, spring(), gap(8), m_connection,
                   row({m_recording, paste, copy, actualSize, fullScreen, m_control}, 4)},
                  8, {14, 0, 8, 0}));
    setFixedHeight(m_doing->sizeHint().height() + 24); // the same with any buttons, so that the screen stays put
    for (QWidget *later : std::initializer_list<QWidget *>{m_recording, paste, copy, actualSize, fullScreen, m_control})
        later->hide();
}

void ScreenBar::showBox(const BoxSummary &box, const Viewing &viewing)
{
    const bool control = personHasControl(box);
    setTone(control ? Tone::Attention : Tone::Surface);
    m_doing->setDot(control ? Tone::OnAttention : boxTone(box));
    m_doing->setTone(control ? Tone::OnAttention : Tone::Text);
    for (Label *label : {m_timing, m_connection})
        label->setTone(control ? Tone::OnAttention : Tone::Muted);
    for (QPushButton *tool : {paste, copy, actualSize, fullScreen})
        setButtonKind(tool, control ? ButtonKind::Plain : ButtonKind::Quiet);
    m_viewing = viewing;
    m_recording->setVisible(control);
    for (QPushButton *clipboard : {paste, copy}) {
        clipboard->setVisible(control);
        clipboard->setEnabled(viewing.isLive);
    }
    actualSize->setVisible(viewing.hasPicture);
    fullScreen->setVisible(viewing.hasPicture || viewing.isFullScreen);
    setIconButton(fullScreen, viewing.isFullScreen ? Icon::LeaveFullScreen : Icon::FullScreen,
                  withKeys(viewing.isFullScreen ? Tr::tr("Leave full screen") : Tr::tr("Full screen"),
                           ScreenControls::fullScreenKeys));
    m_control->setVisible(viewing.isFullScreen);
    // A button has room around its icon, and words have none.
    layout()->setContentsMargins(14, 0, fullScreen->isHidden() && !control ? 14 : 8, 0);
    if (control) // its own amber would vanish here
        setButtonKind(m_control->findChild<QPushButton *>(), ButtonKind::Plain);
    m_inControl = control && viewing.isLive;
    showActivity(box);
    makeRoom();
}

void ScreenBar::showActivity(const BoxSummary &box)
{
    if (personHasControl(box)) {
        m_doing->setText(Tr::tr("You have control"));
        m_timing->setText(box.takeover
                              ? Tr::tr("The AI waits, until %1 at the latest").arg(clockText(box.takeover->until))
                              : QString());
    } else if (box.activity) {
        m_doing->setText(latestNote(box));
        m_timing->setText(
            durationText(qMax(1s, std::chrono::floor<std::chrono::seconds>(now() - box.activity->since))));
    } else if (box.review && box.review->url.empty()) {
        m_doing->setText(Tr::tr("Take over to try it yourself"));
        m_timing->clear();
    } else {
        const bool noted = box.status == BoxState::Ready && !latestNote(box).isEmpty();
        m_doing->setText(noted ? latestNote(box) : boxState(box));
        m_timing->setText(agoText(box.stoppedAt.value_or(box.lastUsedAt)));
    }
}

void ScreenBar::resizeEvent(QResizeEvent *)
{
    makeRoom();
}

// What is being done comes first. The timing gives way to it, and then the screen's size or the keyboard's hint.
void ScreenBar::makeRoom()
{
    constexpr int margins = 56;
    constexpr int enoughForNote = 260;
    int room = width() - margins - qMin(m_doing->sizeHint().width(), enoughForNote);
    for (const QWidget *tool :
         std::initializer_list<QWidget *>{m_recording, paste, copy, actualSize, fullScreen, m_control})
        room -= tool->isHidden() ? 0 : qMin(tool->sizeHint().width(), tool->maximumWidth()) + 4;
    const QString whole = dotted({m_viewing.connection, m_viewing.screenSize});
    m_connection->setText(textWidth(whole, Type::Body) <= room ? whole : m_viewing.connection);
    room -= m_connection->sizeHint().width();
    m_connection->setVisible(!m_inControl || room >= 0);
    m_timing->setVisible(room >= m_timing->sizeHint().width());
}

} // namespace vitrine::ui
