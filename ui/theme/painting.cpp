#include "ui/theme/painting.h"

#include <QPainter>
#include <QPixmap>
#include <QTextLayout>
#include <QtMath>

namespace vitrine::ui {

void drawPanel(QPainter &painter, const QRect &rect, int radius, const QColor &fill, const QColor &edge, int edgeWidth)
{
    const bool hasEdge = edge.alpha() > 0;
    const qreal inset = hasEdge ? edgeWidth / 2.0 : 0;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(fill.alpha() > 0 ? QBrush(fill) : QBrush());
    painter.setPen(hasEdge ? QPen(edge, edgeWidth) : QPen(Qt::NoPen));
    painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), radius - inset, radius - inset);
    painter.restore();
}

void drawFocusRing(QPainter &painter, const QRect &rect, int radius)
{
    drawPanel(painter, rect, radius, Qt::transparent, color(Tone::Accent), 2);
}

void drawDot(QPainter &painter, const QRect &line, Tone tone)
{
    const QRect dot(line.left(), line.top() + (line.height() - dotSize) / 2, dotSize, dotSize);
    drawPanel(painter, dot, dotSize / 2, color(tone));
}

void drawLine(QPainter &painter, const QRect &rect, const QString &text, Type type, Tone tone, Qt::Alignment alignment)
{
    painter.save();
    painter.setFont(font(type));
    painter.setPen(color(tone));
    painter.setClipRect(rect, Qt::IntersectClip); // stacked accents would climb over the neighbours
    const QString fitted = QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, rect.width());
    painter.drawText(rect, int(alignment | Qt::AlignVCenter | Qt::AlignAbsolute) | Qt::TextSingleLine, fitted);
    painter.restore();
}

void drawEntry(QPainter &painter, const QRect &rect, Tone dot, const QString &title, const QString &detail)
{
    const QRect first(rect.left(), rect.top(), rect.width(), lineHeight(Type::Body));
    const QRect second(rect.left(), first.bottom() + 1, rect.width(), entryHeight - first.height());
    drawDot(painter, first, dot);
    drawLine(painter, first.adjusted(dotIndent, 0, 0, 0), title, Type::Body, Tone::Text);
    drawLine(painter, second.adjusted(dotIndent, 0, 0, 0), detail, Type::Small, Tone::Muted);
}

void drawPicture(QPainter &painter, const QRect &rect, const QPixmap &picture, Fit fit, int radius)
{
    drawPanel(painter, rect, radius, color(Tone::Stage));
    if (picture.isNull())
        return;
    // Covering a wide frame with a phone's screen would show only its top edge.
    const bool covers = fit == Fit::Cover && picture.width() >= picture.height();
    const QSizeF size =
        QSizeF(picture.size()).scaled(rect.size(), covers ? Qt::KeepAspectRatioByExpanding : Qt::KeepAspectRatio);
    const QRectF placed(rect.left() + (rect.width() - size.width()) / 2,
                        rect.top() + (covers ? 0 : (rect.height() - size.height()) / 2), size.width(), size.height());

    // A brush, unlike a clip path, gives smooth corners.
    QBrush brush(picture);
    brush.setTransform(QTransform::fromTranslate(placed.left(), placed.top())
                           .scale(size.width() / picture.width(), size.height() / picture.height()));
    const QRectF shown = placed.intersected(rect);
    const int corner = shown.width() >= rect.width() - 2 && shown.height() >= rect.height() - 2 ? radius : 0;
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.setPen(Qt::NoPen);
    painter.setBrush(brush);
    painter.drawRoundedRect(shown, corner, corner);
    painter.restore();
}

QStringList wrapText(const QString &text, Type type, int width, int maxLines)
{
    if (maxLines == 1)
        return {text};
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    QTextLayout layout(text, font(type));
    layout.setTextOption(option);
    QStringList lines;
    layout.beginLayout();
    while (lines.size() < maxLines) {
        QTextLine line = layout.createLine();
        if (!line.isValid())
            break;
        line.setLineWidth(width - 1);
        lines << text.mid(line.textStart(), lines.size() + 1 == maxLines ? -1 : line.textLength()).trimmed();
    }
    layout.endLayout();
    return lines;
}

int lineHeight(Type type)
{
    return qRound(font(type).pixelSize() * 1.4);
}

int textWidth(const QString &text, Type type)
{
    return qCeil(QFontMetricsF(font(type)).horizontalAdvance(text)) + 1;
}

} // namespace vitrine::ui
