#include "ui/media/clip_viewer.h"

#include "ui/media/clip_fetch.h"
#include "ui/media/player.h"
#include "ui/session/session.h"
#include "ui/text/tr.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icon_button.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/picture_view.h"

#include <QStackedWidget>
#include <QTabBar>

#include <algorithm>

namespace vitrine::ui {
namespace {

QString tabTitle(const std::vector<Clip> &clips, int index)
{
    const bool isRecording = clips[index].isRecording;
    if (std::ranges::count(clips, isRecording, &Clip::isRecording) == 1)
        return isRecording ? Tr::tr("Recording") : Tr::tr("Screenshot");
    const auto number = 1 + std::ranges::count(clips.begin(), clips.begin() + index, isRecording, &Clip::isRecording);
    return (isRecording ? Tr::tr("Recording %1") : Tr::tr("Screenshot %1")).arg(number);
}

} // namespace

ClipViewer::ClipViewer(Session &session, std::function<void()> finished, QWidget *parent)
    : Card(parent)
    , m_tabs(new QTabBar(this))
    , m_head(pane(column({row({m_tabs}, 0, {14, 8, 14, 0}), rule(this)}, 0), this))
    , m_stack(new QStackedWidget(this))
    , m_player(new Player(session, this))
    , m_picture(new PictureView(session.pictures(), Fit::Whole, this))
{
    m_tabs->setObjectName("clips");
    m_tabs->setAccessibleName(Tr::tr("The step's recordings and screenshots"));
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_picture->setObjectName("stepPicture");
    QPushButton *save = iconButton(Icon::Download, Tr::tr("Save as…"), "saveClip", this);
    m_stack->addWidget(m_player);
    m_stack->addWidget(pane(column({{m_picture, 1}, rule(this), row({spring(), save}, 8, {8, 6, 8, 6})}, 0), this));
    setLayout(column({m_head, {m_stack, 1}}, 0));

    connect(save, &QPushButton::clicked, this,
            [this, &session] { saveClipAs(session, m_clips.at(m_tabs->currentIndex()), this); });
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int index) { showClip(index, true); });
    connect(m_player, &Player::finished, this, [this, finished = std::move(finished)] {
        const int next = m_tabs->currentIndex() + 1;
        if (next < int(m_clips.size()) && m_clips[next].isRecording)
            m_tabs->setCurrentIndex(next);
        else
            finished();
    });
}

void ClipViewer::setClips(std::vector<Clip> clips, bool plays)
{
    const bool areSame = std::ranges::equal(clips, m_clips, {}, &Clip::mediaId, &Clip::mediaId);
    m_clips = std::move(clips);
    const auto shown = std::ranges::find(m_clips, m_shownId, &Clip::mediaId);
    const int index = shown == m_clips.end() ? 0 : int(shown - m_clips.begin());
    if (!areSame) {
        const QSignalBlocker notAChoice(m_tabs);
        while (m_tabs->count() > 0)
            m_tabs->removeTab(0);
        for (int each = 0; each < int(m_clips.size()); ++each)
            m_tabs->addTab(tabTitle(m_clips, each));
        m_tabs->setCurrentIndex(index);
        m_tabs->updateGeometry(); // which it leaves out while it is hidden
    }
    m_head->setVisible(m_clips.size() > 1);
    showClip(index, plays);
}

void ClipViewer::showClip(int index, bool plays)
{
    const Clip clip = index < int(m_clips.size()) ? m_clips[index] : Clip{.isRecording = false};
    if (std::exchange(m_shownId, clip.mediaId) != clip.mediaId) {
        m_picture->clear();
        if (clip.isRecording)
            m_player->open(clip, plays);
        else
            m_player->clear();
    }
    m_picture->setPicture(clip.isRecording ? Picture() : Picture{clip.mediaId, clip.url});
    m_stack->setCurrentIndex(clip.isRecording ? 0 : 1);
}

void ClipViewer::playFromFirst()
{
    const QSignalBlocker notAChoice(m_tabs);
    m_tabs->setCurrentIndex(0);
    m_shownId.clear();
    showClip(0, true);
}

void ClipViewer::focusPlayer()
{
    if (m_player->isVisibleTo(window()))
        m_player->setFocus();
}

} // namespace vitrine::ui
