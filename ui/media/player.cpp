#include "ui/media/player.h"

#include "ui/media/backend.h"
#include "ui/media/clip_fetch.h"
#include "ui/media/playback.h"
#include "ui/text/tr.h"
#include "ui/theme/painting.h"
#include "ui/widgets/icon_button.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/pickers.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/surfaces.h"

#include <QDir>
#include <QKeyEvent>
#include <QLocale>
#include <QPainter>
#include <QShortcut>
#include <QTemporaryFile>

#include <array>

namespace vitrine::ui {
namespace {

constexpr std::array speeds{0.25, 0.5, 1.0, 1.5, 2.0, 4.0};
constexpr int jumpMs = 5000;
int chosenSpeed = 2; // for as long as the app runs

QStringList speedNames()
{
    QStringList names;
    for (const double speed : speeds)
        names << Tr::tr("%1×").arg(QLocale().toString(speed));
    return names;
}

} // namespace

Player::Player(Session &session, QWidget *parent)
    : QWidget(parent)
    , m_session(session)
    , m_video(new QWidget(this))
    , m_state(new StateView(m_video, "player", this))
    , m_play(iconButton(Icon::Play, Tr::tr("Play"), "play", this))
    , m_scrubber(slider(Tr::tr("Position in the recording"), "scrubber", this))
    , m_time((new Label({}, Type::Small, Tone::Muted, this))->centred()->named("playTime"))
    , m_speed(dropDown(speedNames(), Tr::tr("Speed"), "speed", this))
    , m_save(iconButton(Icon::Download, Tr::tr("Save as…"), "saveClip", this))
{
    m_video->setObjectName("video");
    m_video->setAccessibleName(Tr::tr("Recording"));
    m_video->setAttribute(Qt::WA_OpaquePaintEvent);
    m_video->setFocusPolicy(Qt::ClickFocus);
    m_video->installEventFilter(this);
    m_scrubber->installEventFilter(this);
    m_speed->setCurrentIndex(chosenSpeed);
    m_time->setMinimumWidth(textWidth("00:00 / 00:00", Type::Small));
    setFocusProxy(m_play);
    setLayout(column(
        {{m_state, 1}, rule(this), row({m_play, {m_scrubber, 1}, m_time, m_speed, m_save}, 8, {8, 6, 8, 6})}, 0));

    connect(m_play, &QPushButton::clicked, this, &Player::togglePlaying);
    connect(m_save, &QPushButton::clicked, this, [this] { saveClipAs(m_session, m_clip, this); });
    connect(m_scrubber, &QSlider::valueChanged, this, [this](int position) {
        if (m_playback)
            m_playback->seek(position);
    });
    // The picture follows the hand, and playing goes on from where that lets go.
    connect(m_scrubber, &QSlider::sliderPressed, this, [this] {
        m_plays = m_playback && m_playback->isPlaying();
        if (m_plays)
            m_playback->setPlaying(false);
    });
    connect(m_scrubber, &QSlider::sliderReleased, this, [this] {
        if (m_playback && m_plays)
            m_playback->setPlaying(true);
    });
    connect(m_speed, &QComboBox::currentIndexChanged, this, [this](int index) {
        chosenSpeed = index;
        if (m_playback)
            m_playback->setSpeed(speeds.at(index));
    });
    for (const auto &[key, offset] : {std::pair(Qt::Key_Left, -jumpMs), std::pair(Qt::Key_Right, jumpMs)}) {
        new QShortcut(
            Qt::SHIFT | key, this, [this, by = offset] { m_scrubber->setValue(m_scrubber->value() + by); },
            Qt::WidgetWithChildrenShortcut);
    }
    showControls();
}

Player::~Player() = default;

void Player::clear()
{
    m_playback.reset();
    m_opening.reset();
    m_copy.reset();
    m_clip = {};
    m_frame = {};
    m_video->update();
    showControls();
}

void Player::open(const Clip &clip, bool plays)
{
    const Clip opened = clip; // which may be m_clip
    clear();
    m_clip = opened;
    m_plays = plays;
    m_opening = std::make_unique<QObject>();
    m_state->showLoading(Tr::tr("Loading the recording…"));
    showControls();
    const auto playOnceLoaded = [this](const QString &path) {
        loadMultimedia(m_opening.get(), [this, path] { play(path); });
    };
    if (!m_clip.file.isEmpty())
        return playOnceLoaded(m_clip.file);

    // From a copy, since FFmpeg can neither renew a link nor check the certificate that the person trusts.
    m_copy = std::make_unique<QTemporaryFile>(QDir::temp().filePath("vitrine-clip-XXXXXX"));
    if (!m_copy->open())
        return fail(m_copy->errorString());
    loadMultimedia(m_opening.get(), [] {});
    auto *fetch = new ClipFetch(m_session, m_clip, *m_copy, m_opening.get());
    connect(fetch, &ClipFetch::progressed, this,
            [this](int percent) { m_time->setText(Tr::tr("%1%").arg(QLocale().toString(percent))); });
    connect(fetch, &ClipFetch::finished, this, [this, playOnceLoaded](const QString &problem) {
        if (problem.isEmpty() && m_copy->flush())
            playOnceLoaded(m_copy->fileName());
        else
            fail(problem.isEmpty() ? m_copy->errorString() : problem);
    });
}

void Player::play(const QString &path)
{
    m_playback = std::make_unique<Playback>();
    Playback *playback = m_playback.get();
    connect(playback, &Playback::changed, this, &Player::showControls);
    connect(playback, &Playback::frameChanged, this, [this](const QImage &image) {
        if (std::exchange(m_frame, image).isNull())
            m_state->showContent();
        m_video->update();
    });
    // Queued, as the playback is destroyed in answer to these.
    connect(
        playback, &Playback::ended, playback, [this] { emit finished(); }, Qt::QueuedConnection);
    connect(
        playback, &Playback::failed, playback, [this] { fail(Tr::tr("Its file is damaged, or is not a video.")); },
        Qt::QueuedConnection);
    playback->open(path);
    playback->setSpeed(speeds.at(m_speed->currentIndex()));
    playback->setPlaying(m_plays && isVisible());
    showControls();
}

void Player::fail(const QString &why)
{
    m_playback.reset();
    m_frame = {};
    m_state->showError(Tr::tr("This recording cannot be played"), why, [this] {
        QMetaObject::invokeMethod(
            this, [this] { open(m_clip); }, Qt::QueuedConnection);
    });
    showControls();
    QMetaObject::invokeMethod(
        m_opening.get(), [this] { emit finished(); }, Qt::QueuedConnection);
}

void Player::togglePlaying()
{
    if (m_playback)
        m_playback->setPlaying(!m_playback->isPlaying());
    else
        m_plays = !m_plays;
    showControls();
}

void Player::showControls()
{
    const bool hasClip = !m_clip.file.isEmpty() || !m_clip.url.empty();
    const bool isComing = hasClip && m_state->state() == StateView::State::Loading;
    const bool plays = m_playback ? m_playback->isPlaying() : isComing && m_plays;
    const QString action = plays ? Tr::tr("Pause") : Tr::tr("Play");
    if (m_play->accessibleName() != action)
        setIconButton(m_play, plays ? Icon::Pause : Icon::Play, action);
    m_play->setEnabled(m_playback || isComing);
    m_scrubber->setEnabled(bool(m_playback));
    m_save->setEnabled(hasClip);

    const qint64 duration = m_playback ? m_playback->duration() : qint64(m_clip.durationSec * 1000);
    const qint64 position = m_playback ? qMin(m_playback->position(), duration) : 0;
    m_time->setText(playTimeText(Millis(position)) + " / "
                    + playTimeText(Millis(duration > 0 ? qMax<qint64>(duration, 1000) : 0)));
    if (m_scrubber->isSliderDown())
        return;
    const QSignalBlocker notASeek(m_scrubber);
    m_scrubber->setRange(0, int(duration));
    m_scrubber->setSingleStep(qBound(66, int(duration / 100), 1000));
    m_scrubber->setPageStep(int(duration / 10));
    m_scrubber->setValue(int(position));
}

void Player::paintFrame()
{
    QPainter painter(m_video);
    painter.fillRect(m_video->rect(), color(Tone::Stage));
    if (m_frame.isNull())
        return;
    QRect placed({}, m_frame.size().scaled(m_video->size(), Qt::KeepAspectRatio));
    placed.moveCenter(m_video->rect().center());
    // Scaling the image averages every pixel, where the painter would skip some, and break up small text.
    QImage fitted =
        m_frame.scaled(placed.size() * devicePixelRatioF(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    fitted.setDevicePixelRatio(devicePixelRatioF());
    painter.drawImage(placed.topLeft(), fitted);
}

bool Player::eventFilter(QObject *watched, QEvent *event)
{
    const QEvent::Type type = event->type();
    const auto *key =
        type == QEvent::KeyPress || type == QEvent::ShortcutOverride ? static_cast<QKeyEvent *>(event) : nullptr;
    if (watched == m_video && type == QEvent::Paint)
        paintFrame();
    else if ((watched == m_video && type == QEvent::MouseButtonPress)
             || (type == QEvent::KeyPress && key->key() == Qt::Key_Space))
        togglePlaying();
    else if (watched == m_scrubber && type == QEvent::ShortcutOverride && !key->modifiers()
             && (key->key() == Qt::Key_Left || key->key() == Qt::Key_Right))
        event->accept(); // elsewhere they go to another step
    else
        return false;
    return true;
}

void Player::hideEvent(QHideEvent *)
{
    if (m_playback)
        m_playback->setPlaying(false);
}

} // namespace vitrine::ui
