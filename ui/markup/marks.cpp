#include "ui/markup/marks.h"

#include "core/text.h"
#include "ui/text/plain.h"

#include <QFontMetrics>
#include <QLineF>
#include <QPainter>
#include <QPainterPath>

#include <algorithm>

namespace vitrine::ui {
namespace {

constexpr int wrapped = int(Qt::TextWordWrap) | Qt::AlignLeft;
constexpr int wrappedAnywhere = int(Qt::TextWrapAnywhere) | Qt::AlignLeft;

// A large picture is seen scaled down, by the person and by a model, so its marks are drawn larger.
qreal unitOf(const Mark &mark, QSize picture)
{
    return std::max(std::clamp(mark.zoom, 1.0, 4.0), (picture.width() + picture.height()) / 1300.0);
}

QPainterPath outlineOf(const Mark &mark, qreal unit)
{
    QPainterPath path;
    if (mark.kind == MarkKind::Circle) {
        path.addEllipse(QRectF(mark.from(), mark.to()).normalized());
    } else if (mark.kind == MarkKind::Arrow) {
        const QLineF shaft(mark.to(), mark.from());
        path.moveTo(shaft.p2());
        path.lineTo(shaft.p1());
        const auto barb = [&](qreal turn) {
            return shaft.p1() + QLineF::fromPolar(std::min(16 * unit, shaft.length()), shaft.angle() + turn).p2();
        };
        path.moveTo(barb(-28));
        path.lineTo(shaft.p1());
        path.lineTo(barb(28));
    } else {
        path.addEllipse(QPointF(mark.from()), 1.5 * unit, 1.5 * unit);
    }
    return path;
}

void paintTag(QPainter &painter, const Mark &mark, int number, QSize picture)
{
    const qreal unit = unitOf(mark, picture);
    QFont type = painter.font();
    type.setPixelSize(int(13 * unit));
    type.setWeight(QFont::Medium);
    painter.setFont(type);
    // The first character keeps the number at the left of words that run from the right.
    const QString text =
        QString("\u200e%1 · %2").arg(QString::number(number), plainLine(mark.text, maxLabelCharacters));
    const QMargins padding = QMargins(9, 5, 9, 5) * unit;
    const QRect room(0, 0, std::min(int(320 * unit), picture.width() - 4 * padding.left()), picture.height());
    const QFontMetrics metrics(painter.font());
    const int flags = metrics.boundingRect(room, wrapped, text).width() > room.width() ? wrappedAnywhere : wrapped;
    const QSize words = metrics.boundingRect(room, flags, text).size() + QSize(2, 0);
    const QRect tag = tagPlace(mark, words.grownBy(padding), picture);
    painter.setPen(QPen(Qt::white, unit));
    painter.setBrush(QColor(markColour).darker(112));
    painter.drawRoundedRect(tag, 7 * unit, 7 * unit);
    painter.drawText(tag.marginsRemoved(padding), flags, text);
}

} // namespace

EnumNames enumNames(MarkKind)
{
    static constexpr std::string_view names[] = {"circle", "arrow", "label"};
    return names;
}

void Mark::describe(Fields &f)
{
    f.add("kind", kind);
    f.add("fromX", fromX);
    f.add("fromY", fromY);
    f.add("toX", toX);
    f.add("toY", toY);
    f.add("text", text);
    f.add("zoom", zoom);
}

std::vector<std::string> labelsOf(const Marks &marks)
{
    std::vector<std::string> labels;
    for (const Mark &mark : marks) {
        if (!mark.text.empty())
            labels.push_back(concat(labels.size() + 1, ": ", mark.text));
    }
    return labels;
}

QRect tagPlace(const Mark &mark, QSize tag, QSize picture)
{
    const int gap = int(8 * unitOf(mark, picture));
    const QRect around =
        mark.kind == MarkKind::Circle ? QRect::span(mark.from(), mark.to()) : QRect(mark.from(), QSize(1, 1));
    const QRect right({around.right() + gap, around.center().y() - tag.height() / 2}, tag);
    const QRect left({around.left() - gap - tag.width(), right.top()}, tag);
    const QRect below({around.center().x() - tag.width() / 2, around.bottom() + gap}, tag);
    const QRect above({below.left(), around.top() - gap - tag.height()}, tag);

    std::vector<QRect> choices{right, left, below, above};
    if (mark.kind == MarkKind::Arrow) // behind its tail
        choices = {mark.toX < mark.fromX ? right : left, mark.toY < mark.fromY ? below : above};
    const QRect whole({0, 0}, picture);
    const auto fits = std::find_if(choices.begin(), choices.end(), [&](QRect place) { return whole.contains(place); });
    const QRect chosen = fits == choices.end() ? choices.back() : *fits;
    return {{std::max(0, std::min(chosen.left(), picture.width() - tag.width())),
             std::max(0, std::min(chosen.top(), picture.height() - tag.height()))},
            tag};
}

void paintMarks(QPainter &painter, const Marks &marks, QSize picture)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Mark &mark : marks) {
        const qreal unit = unitOf(mark, picture);
        const QPainterPath outline = outlineOf(mark, unit);
        // The pale edge shows it on a red page.
        painter.strokePath(outline,
                           QPen(QColor(255, 255, 255, 200), 5 * unit, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.strokePath(outline, QPen(QColor(markColour), 3 * unit, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    }
    int number = 0;
    for (const Mark &mark : marks) {
        if (!mark.text.empty())
            paintTag(painter, mark, ++number, picture);
    }
    painter.restore();
}

QImage markedPicture(const QImage &frame, const Marks &marks)
{
    QImage marked = frame.convertToFormat(QImage::Format_RGB32);
    if (!marked.isNull()) {
        QPainter painter(&marked);
        paintMarks(painter, marks, marked.size());
    }
    return marked;
}

} // namespace vitrine::ui
