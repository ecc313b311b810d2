#include "ui/markup/mark_canvas.h"

#include "ui/text/tr.h"
#include "ui/theme/painting.h"
#include "ui/widgets/controls.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>

#include <algorithm>

namespace vitrine::ui {
namespace {

// All in the widget's pixels.
constexpr int shortestDrag = 6;
constexpr int clickedRadius = 28;
constexpr int keyStep = 16;
constexpr int labelWidth = 260;

QPoint directionOf(int key)
{
    return {int(key == Qt::Key_Right) - int(key == Qt::Key_Left), int(key == Qt::Key_Down) - int(key == Qt::Key_Up)};
}

} // namespace

MarkCanvas::MarkCanvas(QWidget *parent)
    : QWidget(parent)
    , m_label(lineField(Tr::tr("Words for this mark"), Tr::tr("Say what is wrong here…"), "markLabel", this))
{
    setObjectName("canvas");
    setAccessibleName(Tr::tr("Picture to mark"));
    setAccessibleDescription(Tr::tr("The arrow keys move the cross, and Space begins and ends a mark."));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setCursor(Qt::CrossCursor);
    m_label->setMaxLength(maxLabelCharacters);
    m_label->hide();
    m_label->installEventFilter(this);
    connect(m_label, &QLineEdit::returnPressed, this, &MarkCanvas::finishLabel);
}

void MarkCanvas::setPicture(const QImage &frame, const Marks &marks)
{
    finishLabel();
    m_frame = frame;
    m_frame.setDevicePixelRatio(1);
    m_scaled = {};
    m_marks = marks;
    m_undone.clear();
    m_drawing.reset();
    m_pointer.reset();
    update();
}

void MarkCanvas::setTool(MarkKind tool)
{
    finishLabel();
    m_tool = tool;
    m_drawing.reset();
    update();
}

Marks MarkCanvas::shownMarks() const
{
    Marks shown = m_marks;
    if (m_drawing)
        shown.push_back(*m_drawing);
    return shown;
}

void MarkCanvas::undo()
{
    const std::size_t before = m_marks.size();
    finishLabel();
    if (m_marks.empty() || m_marks.size() < before) // a label without words has just gone by itself
        return;
    m_undone.push_back(m_marks.back());
    m_marks.pop_back();
    update();
    emit marksChanged();
}

void MarkCanvas::redo()
{
    if (m_undone.empty())
        return;
    m_marks.push_back(m_undone.back());
    m_undone.pop_back();
    update();
    emit marksChanged();
}

void MarkCanvas::finishLabel()
{
    if (!std::exchange(m_isLabelling, false))
        return;
    m_marks.back().text = m_label->text().simplified().toStdString();
    if (m_marks.back().kind == MarkKind::Label && m_marks.back().text.empty())
        m_marks.pop_back();
    if (m_label->hasFocus())
        setFocus();
    m_label->hide();
    update();
    emit marksChanged();
}

qreal MarkCanvas::scale() const
{
    return std::min(
        {1.0, qreal(width()) / std::max(1, m_frame.width()), qreal(height()) / std::max(1, m_frame.height())});
}

QRectF MarkCanvas::pictureRect() const
{
    const QSizeF shown = QSizeF(m_frame.size()) * scale();
    return {QPointF(int(width() - shown.width()) >> 1, 0), shown};
}

void MarkCanvas::moveTo(QPointF pixel)
{
    m_pointer = QPoint(qBound(0, qRound(pixel.x()), std::max(0, m_frame.width() - 1)),
                       qBound(0, qRound(pixel.y()), std::max(0, m_frame.height() - 1)));
    if (m_drawing && m_drawing->kind != MarkKind::Label) {
        m_drawing->toX = m_pointer->x();
        m_drawing->toY = m_pointer->y();
    }
    if (m_drawing || m_showsCross)
        update();
}

void MarkCanvas::beginMark()
{
    finishLabel();
    if (m_pointer && m_marks.size() < maxMarks)
        m_drawing = Mark{m_tool, m_pointer->x(), m_pointer->y(), m_pointer->x(), m_pointer->y(), {}, 1 / scale()};
}

void MarkCanvas::endMark()
{
    if (!m_drawing)
        return;
    Mark mark = *m_drawing;
    m_drawing.reset();
    if ((mark.to() - mark.from()).manhattanLength() * scale() < shortestDrag) { // a click marks what is under it
        const int reach = int(clickedRadius / scale());
        const int inwardX = mark.toX < m_frame.width() / 2 ? 2 * reach : -2 * reach;
        const int inwardY = mark.toY < m_frame.height() / 2 ? 2 * reach : -2 * reach;
        if (mark.kind == MarkKind::Circle)
            mark = {mark.kind, mark.toX - reach, mark.toY - reach, mark.toX + reach, mark.toY + reach};
        else if (mark.kind == MarkKind::Arrow)
            mark = {mark.kind, mark.toX + inwardX, mark.toY + inwardY, mark.toX, mark.toY};
    }
    mark.zoom = 1 / scale();
    m_marks.push_back(mark);
    m_undone.clear();
    askForLabel();
    update();
    emit marksChanged();
}

void MarkCanvas::askForLabel()
{
    const QSize field(std::min(labelWidth, width()), m_label->sizeHint().height());
    const QRect place = tagPlace(m_marks.back(), field / scale(), m_frame.size());
    m_label->setGeometry({(pictureRect().topLeft() + QPointF(place.topLeft()) * scale()).toPoint(), field});
    m_label->clear();
    m_label->show();
    m_label->setFocus();
    m_isLabelling = true;
}

bool MarkCanvas::event(QEvent *event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::Leave && !m_showsCross && !m_drawing)
        m_pointer.reset();
    const bool isPress = type == QEvent::MouseButtonPress;
    if (!isEnabled() || (!isPress && type != QEvent::MouseMove && type != QEvent::MouseButtonRelease))
        return QWidget::event(event);

    const auto *mouse = static_cast<QMouseEvent *>(event);
    if (std::exchange(m_showsCross, false))
        update();
    moveTo((mouse->position() - pictureRect().topLeft()) / scale());
    if (mouse->button() == Qt::LeftButton && !isPress)
        endMark();
    else if (mouse->button() == Qt::LeftButton && pictureRect().contains(mouse->position()))
        beginMark();
    return true;
}

bool MarkCanvas::eventFilter(QObject *, QEvent *event)
{
    if (event->type() == QEvent::FocusOut) {
        // Not while the person looks something up in another window, or pastes from the field's menu.
        const Qt::FocusReason reason = static_cast<QFocusEvent *>(event)->reason();
        if (reason != Qt::ActiveWindowFocusReason && reason != Qt::PopupFocusReason)
            finishLabel();
    }
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto *key = static_cast<QKeyEvent *>(event);
    if (key->matches(QKeySequence::Undo) && m_label->text().isEmpty()) {
        undo();
        return true;
    }
    if (key->key() == Qt::Key_Escape)
        m_label->clear();
    if (key->key() != Qt::Key_Escape && key->key() != Qt::Key_Return && key->key() != Qt::Key_Enter)
        return false;
    finishLabel();
    return true;
}

void MarkCanvas::keyPressEvent(QKeyEvent *event)
{
    const QPoint direction = directionOf(event->key());
    if (event->matches(QKeySequence::Undo)) {
        undo();
    } else if (event->matches(QKeySequence::Redo)) {
        redo();
    } else if (event->key() == Qt::Key_Escape) {
        if (!std::exchange(m_drawing, std::nullopt))
            emit dismissed();
    } else if (!direction.isNull() || event->key() == Qt::Key_Space) {
        m_showsCross = true;
        const qreal step = (event->modifiers() & Qt::ShiftModifier ? 2 : keyStep) / scale();
        moveTo(m_pointer.value_or(m_frame.rect().center()) + QPointF(direction) * step);
        const bool begins = direction.isNull() && !m_drawing;
        if (begins)
            beginMark();
        if (direction.isNull() && (!begins || m_tool == MarkKind::Label))
            endMark();
    } else {
        return QWidget::keyPressEvent(event);
    }
    update();
}

void MarkCanvas::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.fillRect(rect(), color(Tone::Stage));
    if (m_frame.isNull())
        return;
    const QRectF place = pictureRect();
    if (const QSize sharp = (place.size() * devicePixelRatioF()).toSize(); m_scaled.size() != sharp) {
        m_scaled = QPixmap::fromImage(m_frame.scaled(sharp, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
        m_scaled.setDevicePixelRatio(devicePixelRatioF());
    }
    painter.drawPixmap(place.topLeft(), m_scaled);
    painter.setClipRect(place);
    painter.translate(place.topLeft());
    if (m_showsCross && m_pointer && hasFocus()) {
        const QPointF at = QPointF(*m_pointer) * scale();
        for (const QPen &pen : {QPen(Qt::white, 4), QPen(color(Tone::Accent), 2)}) {
            painter.setPen(pen);
            painter.drawLine(at - QPointF(10, 0), at + QPointF(10, 0));
            painter.drawLine(at - QPointF(0, 10), at + QPointF(0, 10));
        }
    }
    painter.scale(scale(), scale());
    paintMarks(painter, shownMarks(), m_frame.size());
}

} // namespace vitrine::ui
