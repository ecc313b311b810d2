#include "ui/widgets/label.h"

#include "ui/text/plain.h"
#include "ui/theme/painting.h"

#include <QHelpEvent>
#include <QLayout>
#include <QPainter>
#include <QToolTip>

namespace vitrine::ui {

Label::Label(const QString &text, Type type, Tone tone, QWidget *parent)
    : QLabel(parent)
    , m_type(type)
    , m_tone(tone)
{
    setTextFormat(Qt::PlainText);
    setText(text);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

Label *Label::named(const char *name)
{
    setObjectName(name);
    return this;
}

Label *Label::wrapped(int maxLines)
{
    m_maxLines = maxLines;
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    setWordWrap(true);
    return this;
}

Label *Label::centred()
{
    setAlignment(Qt::AlignHCenter);
    return this;
}

Label *Label::asPill()
{
    m_isPill = true;
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    return this;
}

void Label::setTone(Tone tone)
{
    if (std::exchange(m_tone, tone) != tone)
        update();
}

void Label::setDot(Tone tone)
{
    if (std::exchange(m_dot, tone) == tone)
        return;
    updateGeometry();
    update();
}

QMargins Label::padding() const
{
    return m_isPill ? QMargins(8, 2, 7, 3) : QMargins(m_dot ? dotIndent : 0, 0, 0, 0);
}

QStringList Label::lines(int available) const
{
    return wrapText(text(), m_type, available - padding().left() - padding().right(), m_maxLines);
}

QSize Label::sizeHint() const
{
    // A dialog that takes its size from its content would grow until no sentence had to wrap.
    const QLayout *outer = m_maxLines > 1 ? window()->layout() : nullptr;
    const int widest = outer && outer->sizeConstraint() == QLayout::SetFixedSize ? 360 : 1200;
    return QSize(qMin(textWidth(text(), m_type), widest), lineHeight(m_type)).grownBy(padding());
}

QSize Label::minimumSizeHint() const
{
    return sizeHint().boundedTo({m_isPill ? QWIDGETSIZE_MAX : 40, QWIDGETSIZE_MAX});
}

int Label::heightForWidth(int available) const
{
    return qMax(1, int(lines(available).size())) * lineHeight(m_type) + padding().top() + padding().bottom();
}

bool Label::event(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QLabel::event(event);
    const QStringList shown = lines(width());
    if (!shown.isEmpty() && textWidth(shown.last(), m_type) > rect().marginsRemoved(padding()).width() + 1)
        QToolTip::showText(static_cast<QHelpEvent *>(event)->globalPos(), plainToolTip(text()), this);
    return true;
}

void Label::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    if (m_isPill)
        drawPanel(painter, rect(), height() / 2, Qt::transparent, color(Tone::Border));
    const QStringList shown = lines(width());
    QRect line = rect().marginsRemoved(padding());
    if (alignment() & Qt::AlignVCenter && m_maxLines == 1)
        line.moveTop(line.top() + (line.height() - lineHeight(m_type)) / 2);
    line.setHeight(lineHeight(m_type));
    if (m_dot)
        drawDot(painter, line.translated(-dotIndent, 0), *m_dot);
    for (const QString &part : shown) {
        drawLine(painter, line, part, m_type, m_tone, alignment() & Qt::AlignHorizontal_Mask);
        line.translate(0, line.height());
    }
}

} // namespace vitrine::ui
