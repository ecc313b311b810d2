#include "ui/steps/step_browser.h"

#include "ui/media/clip_viewer.h"
#include "ui/steps/step_model.h"
#include "ui/steps/step_text.h"
#include "ui/text/step_wording.h"
#include "ui/text/tr.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icon_button.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"

#include <QLocale>
#include <QShortcut>

namespace vitrine::ui {

StepBrowser::StepBrowser(StepModel &steps, QAbstractItemModel *rows, Shows shows, QWidget *parent)
    : QWidget(parent)
    , m_steps(steps)
    , m_rows(rows)
    , m_title(
          (new Label({}, shows == Shows::Clips ? Type::Strong : Type::Heading, Tone::Text, this))->named("stepTitle"))
    , m_detail((new Label({}, Type::Body, Tone::Muted, this))->named("stepDetail"))
    , m_clips(new ClipViewer(
          steps.session(), [this] { playNext(); }, this))
    , m_text(shows == Shows::Everything ? new StepText(steps.session(), steps.boxId(), this) : nullptr)
    , m_previous(iconButton(Icon::ChevronLeft, Tr::tr("Previous"), "previous", this, ButtonKind::Plain))
    , m_next(iconButton(Icon::ChevronRight, Tr::tr("Next"), "next", this, ButtonKind::Plain))
    , m_playAll(withIcon(button(Tr::tr("Play all"), "playAll", this), Icon::Play))
    , m_position((new Label({}, Type::Body, Tone::Muted, this))->named("stepPosition"))
    , m_buttons(row({m_position, gap(4), m_previous, m_next, m_playAll}))
{
    if (m_text)
        m_title->wrapped(3);
    m_position->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_playAll->setCheckable(true);
    m_playAll->setToolTip(Tr::tr("Plays the recordings one after another"));
    m_clips->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    QBoxLayout *body = row({{m_clips, 5}}, cardGap);
    if (m_text) {
        m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        body->addWidget(m_text, 3);
    }
    setLayout(column(
        {row({{column({m_title, m_detail}, 2), 1}, column({m_buttons, spring()}, 0)}, cardGap), {body, 1000}}, 12));

    connect(m_previous, &QPushButton::clicked, this, [this] { move(-1); });
    connect(m_next, &QPushButton::clicked, this, [this] { move(1); });
    new QShortcut(
        Qt::Key_Left, this, [this] { move(-1); }, Qt::WidgetWithChildrenShortcut);
    new QShortcut(
        Qt::Key_Right, this, [this] { move(1); }, Qt::WidgetWithChildrenShortcut);
    connect(m_playAll, &QPushButton::clicked, this, [this](bool isOn) {
        if (isOn)
            playAll();
    });
    // Rows move when older steps are loaded, and a step gains its outcome and its pictures later.
    connect(&steps, &StepModel::changed, this, [this] { showStep(m_stepId, false); });
}

void StepBrowser::addButton(QWidget *button)
{
    m_buttons->addWidget(button);
}

void StepBrowser::focusPlayer()
{
    m_clips->focusPlayer();
}

void StepBrowser::showStep(const std::string &stepId, bool plays)
{
    m_stepId = stepId;
    m_row = m_steps.indexIn(m_rows, stepId).row();
    if (hasStep())
        showRow(m_row, plays);
}

void StepBrowser::showRow(int number, bool plays)
{
    const QModelIndex index = m_rows->index(number, 0);
    const Step &step = StepModel::stepAt(index);
    m_row = number;
    m_stepId = step.id;
    m_title->setText(stepTitle(step));
    m_detail->setText(stepDetail(step));
    m_detail->setDot(stepTone(step));
    std::vector<Clip> clips = clipsOf(m_steps.boxId(), step);
    const bool hasClips = !clips.empty();
    m_clips->setVisible(hasClips);
    m_clips->setClips(std::move(clips), plays);
    if (m_text) {
        m_text->setVisible(!hasClips || !step.summary.empty());
        m_text->setStep(step);
    }
    // A button that is disabled hands the focus on, and the arrow keys would stop working.
    const bool hadFocus = m_previous->hasFocus() || m_next->hasFocus();
    m_previous->setEnabled(number > 0);
    m_next->setEnabled(number + 1 < m_rows->rowCount());
    if (hadFocus && m_previous->isEnabled() != m_next->isEnabled())
        (m_next->isEnabled() ? m_next : m_previous)->setFocus();
    m_playAll->setVisible(m_steps.recorded()->rowCount() > 0);
    m_position->setText(Tr::tr("%1 of %2").arg(QLocale().toString(number + 1), QLocale().toString(m_rows->rowCount())));
    emit stepShown(number);
}

void StepBrowser::move(int by)
{
    if (hasStep() && m_rows->index(m_row + by, 0).isValid())
        showRow(m_row + by, true);
}

int StepBrowser::recordedRow(int from) const
{
    for (int number = from; number < m_rows->rowCount(); ++number) {
        if (recordedSeconds(StepModel::stepAt(m_rows->index(number, 0))))
            return number;
    }
    return -1;
}

void StepBrowser::playAll()
{
    const int first = recordedRow(0);
    m_playAll->setChecked(first >= 0);
    if (first < 0)
        return;
    showRow(first, true);
    m_clips->playFromFirst();
}

void StepBrowser::playNext()
{
    const int next = m_playAll->isChecked() ? recordedRow(m_row + 1) : -1;
    m_playAll->setChecked(next >= 0);
    if (next >= 0)
        showRow(next, true);
}

} // namespace vitrine::ui
