#include "ui/markup/workbench.h"

#include "ui/markup/draft.h"
#include "ui/markup/mark_canvas.h"
#include "ui/markup/voice_recorder.h"
#include "ui/media/clip.h"
#include "ui/text/tr.h"
#include "ui/theme/painting.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/surfaces.h"

#include <QAccessible>
#include <QButtonGroup>
#include <QEvent>
#include <QGuiApplication>
#include <QStyleOptionButton>
#include <QStylePainter>

namespace vitrine::ui {
namespace {

constexpr int interactMode = 100; // the other modes are numbered as MarkKind is
constexpr int narrowestButton = 44;

class RecordButton : public QPushButton
{
public:
    using QPushButton::QPushButton;

    QSize sizeHint() const override { return QPushButton::sizeHint() + QSize(dotIndent, 0); }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QStylePainter painter(this);
        QStyleOptionButton option;
        initStyleOption(&option);
        option.text.clear();
        painter.drawControl(QStyle::CE_PushButton, option);
        drawDot(painter, rect().adjusted(14, 0, 0, 0), isEnabled() ? Tone::Bad : Tone::Neutral);
        drawLine(painter, rect().adjusted(14 + dotIndent, 0, -8, 0), text(), Type::Medium,
                 isEnabled() ? Tone::Text : Tone::Neutral);
    }
};

QString hintFor(MarkKind tool)
{
    switch (tool) {
    case MarkKind::Circle:
        return Tr::tr("Drag around what you mean, then type what is wrong.");
    case MarkKind::Arrow:
        return Tr::tr("Drag towards what you mean, then type what is wrong.");
    case MarkKind::Label:
        break;
    }
    return Tr::tr("Click where your words belong.");
}

} // namespace

Workbench::Workbench(Draft &draft, Subject subject, QWidget *below, QWidget *parent)
    : QWidget(parent)
    , m_draft(draft)
    , m_subject(std::move(subject))
    , m_recorder(new VoiceRecorder(
          draft, [this] { return scene(); }, this))
{
    m_subject.card->setParent(this);
    makeStill();
    makeTools();
    QBoxLayout *all = column({{m_subject.card, 1000}, m_tools}, 12);
    if (below)
        all->addWidget(below);
    all->addStretch(1);
    setLayout(all);
    m_subject.card->installEventFilter(this);

    connect(m_recorder, &VoiceRecorder::changed, this, &Workbench::refresh);
    connect(m_recorder, &VoiceRecorder::notice, this, &Workbench::say);
    connect(&draft, &Draft::aboutToSend, this, [this] {
        m_recorder->stop();
        useTool(std::nullopt);
    });
    connect(&draft, &Draft::changed, this, [this] {
        if (!m_item.empty() && !m_draft.find(m_item)) { // the person has removed it
            m_item.clear();
            m_canvas->setPicture({}, {});
            useTool(std::nullopt);
        }
        refresh();
    });
    refresh();
}

Workbench::~Workbench()
{
    m_canvas->finishLabel();
    m_draft.disconnect(this);
    m_subject.card->removeEventFilter(this);
    delete m_recorder;
}

void Workbench::makeStill()
{
    m_still = new Card(this);
    m_still->setEdge(Tone::Bad, 2);
    m_still->hide();
    m_canvas = new MarkCanvas(m_still);
    m_undo = button(Tr::tr("Undo"), "undo", m_still);
    m_redo = button(Tr::tr("Redo"), "redo", m_still);
    QPushButton *done = button(Tr::tr("Done"), "doneMarking", m_still, ButtonKind::Primary);
    for (QPushButton *control : {m_undo, m_redo, done})
        control->setFixedHeight(qMin(control->sizeHint().height(), m_subject.barHeight - 12));
    m_undo->setToolTip(QKeySequence(QKeySequence::Undo).toString(QKeySequence::NativeText));
    m_redo->setToolTip(QKeySequence(QKeySequence::Redo).toString(QKeySequence::NativeText));
    auto *title = new Label(Tr::tr("Marking a still picture"), Type::Strong, Tone::Text, m_still);
    title->setDot(Tone::Bad);
    QWidget *bar = pane(row({{title, 1}, m_undo, m_redo, done}, 6, {14, 2, 8, 0}), m_still);
    bar->setFixedHeight(m_subject.barHeight);
    m_still->setLayout(column({bar, rule(m_still), {m_canvas, 1}}, 0));

    connect(m_undo, &QPushButton::clicked, m_canvas, &MarkCanvas::undo);
    connect(m_redo, &QPushButton::clicked, m_canvas, &MarkCanvas::redo);
    connect(done, &QPushButton::clicked, this, [this] { useTool(std::nullopt); });
    connect(m_canvas, &MarkCanvas::dismissed, done, &QPushButton::click);
    connect(m_canvas, &MarkCanvas::marksChanged, this, &Workbench::keepMarks);
}

void Workbench::makeTools()
{
    m_tools = new QWidget(this);
    m_modes = new QButtonGroup(this);
    QBoxLayout *buttons = row({spring()});
    const auto addMode = [&](const QString &text, const char *name, int id) {
        QPushButton *mode = button(text, name, m_tools);
        mode->setCheckable(true);
        mode->setMinimumWidth(narrowestButton);
        m_modes->addButton(mode, id);
        buttons->addWidget(mode);
    };
    m_modes->setExclusive(false); // or Tab would skip all but one, and an arrow key would take a picture
    addMode(Tr::tr("Interact"), "interact", interactMode);
    addMode(Tr::tr("Circle"), "circle", int(MarkKind::Circle));
    addMode(Tr::tr("Arrow"), "arrow", int(MarkKind::Arrow));
    addMode(Tr::tr("Label"), "label", int(MarkKind::Label));
    m_record = new RecordButton(m_tools);
    m_record->setObjectName("record");
    m_record->setCheckable(true);
    m_record->setFocusPolicy(Qt::TabFocus);
    m_record->setMinimumWidth(2 * narrowestButton);
    buttons->addWidget(m_record);
    buttons->addStretch(1);
    m_hint = (new Label({}, Type::Small, Tone::Muted, m_tools))->wrapped(2)->centred()->named("markupHint");
    m_hint->setMinimumHeight(lineHeight(Type::Small)); // also while it is empty, so that the picture keeps its size
    m_tools->setLayout(column({buttons, m_hint}, 6));

    connect(m_modes, &QButtonGroup::idClicked, this,
            [this](int id) { useTool(id == interactMode ? std::nullopt : std::optional(MarkKind(id))); });
    connect(m_record, &QPushButton::clicked, this, &Workbench::toggleRecording);
}

void Workbench::showTools(bool shown)
{
    if (!shown) {
        m_recorder->stop();
        useTool(std::nullopt);
    }
    m_tools->setVisible(shown);
}

void Workbench::useTool(std::optional<MarkKind> tool)
{
    m_canvas->finishLabel();
    if (!m_recorder->isRecording())
        m_notice.clear();
    if (tool && !m_tool) {
        if (!canAdd())
            return;
        showStill(m_subject.scene().frame, {});
    }
    m_tool = tool;
    if (tool) {
        m_canvas->setTool(*tool);
        m_canvas->setFocus();
    } else {
        if (m_still->isAncestorOf(focusWidget()))
            m_modes->button(interactMode)->setFocus(Qt::OtherFocusReason);
        m_still->hide();
        m_item.clear();
    }
    refresh();
}

void Workbench::reopen(const std::string &item)
{
    m_draft.withFrame(item, this, [this, item](const QImage &frame) -> Draft::Afterwards {
        return [this, item, frame] {
            const MarkKind tool = m_tool.value_or(MarkKind::Circle);
            useTool(std::nullopt);
            const DraftItem *kept = m_draft.find(item);
            if (!kept || frame.isNull() || m_draft.isSending())
                return;
            showStill(frame, kept->marks);
            m_item = item;
            m_tool = tool;
            useTool(tool);
        };
    });
}

bool Workbench::canAdd()
{
    if (m_draft.items().size() >= Draft::maxItems)
        say(Tr::tr("A message takes %n attachment(s) at most. Send these, or remove one.", nullptr, Draft::maxItems));
    else if (m_subject.scene().frame.isNull())
        say(Tr::tr("There is nothing to mark or record yet."));
    else
        return true;
    return false;
}

void Workbench::showStill(const QImage &frame, const Marks &marks)
{
    m_canvas->setPicture(frame, marks);
    m_still->setGeometry(m_subject.card->geometry());
    m_still->show();
    m_still->raise();
}

void Workbench::keepMarks()
{
    const Marks &marks = m_canvas->marks();
    if (!m_item.empty() && marks.empty())
        m_draft.remove(std::exchange(m_item, {}));
    else if (!m_item.empty())
        m_draft.replace({.name = m_item, .marks = marks});
    else if (!marks.empty() && m_draft.items().size() < Draft::maxItems)
        m_item = m_draft.add({.marks = marks}, m_canvas->frame());
    else if (!marks.empty())
        canAdd();
    refresh();
}

void Workbench::toggleRecording()
{
    m_notice.clear();
    if (m_recorder->isRecording())
        m_recorder->stop();
    else if (canAdd())
        m_recorder->start();
    refresh();
}

Scene Workbench::scene() const
{
    if (!m_tool)
        return m_subject.scene();
    return {m_canvas->frame(), m_canvas->shownMarks(), m_canvas->pointer(),
            QGuiApplication::mouseButtons() != Qt::NoButton};
}

void Workbench::refresh()
{
    const bool recording = m_recorder->isRecording();
    m_tools->setEnabled(!m_draft.isSending());
    for (QAbstractButton *mode : m_modes->buttons())
        mode->setChecked(m_modes->id(mode) == (m_tool ? int(*m_tool) : interactMode));
    m_undo->setEnabled(!m_canvas->marks().empty());
    m_redo->setEnabled(m_canvas->canRedo());
    m_record->setChecked(recording);
    m_record->setText(recording ? Tr::tr("Stop recording · %1").arg(playTimeText(m_recorder->seconds() * 1s))
                                : Tr::tr("Record with voice"));
    m_hint->setTone(m_notice.isEmpty() ? Tone::Muted : Tone::Bad);
    m_hint->setText(!m_notice.isEmpty() ? m_notice
                    : m_tool            ? hintFor(*m_tool)
                    : recording         ? Tr::tr("Recording this picture, your pointer and your voice.")
                                        : QString());
}

void Workbench::say(const QString &notice)
{
    m_notice = notice;
    refresh();
    QAccessibleEvent alert(m_hint, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

// The microphone is never on while the button that stops it is out of sight.
void Workbench::hideEvent(QHideEvent *)
{
    m_recorder->stop();
}

bool Workbench::eventFilter(QObject *, QEvent *event)
{
    if (event->type() == QEvent::Resize || event->type() == QEvent::Move)
        m_still->setGeometry(m_subject.card->geometry());
    return false;
}

} // namespace vitrine::ui
