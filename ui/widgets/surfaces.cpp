#include "ui/widgets/surfaces.h"

#include "ui/theme/painting.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"

#include <QEvent>
#include <QPainter>
#include <QPainterPath>

namespace vitrine::ui {

Band::Band(Tone tone, QWidget *parent)
    : QWidget(parent)
    , m_tone(tone)
{}

void Band::setTone(Tone tone)
{
    if (std::exchange(m_tone, tone) != tone)
        update();
}

void Band::paintEvent(QPaintEvent *)
{
    QPainter(this).fillRect(rect(), color(m_tone));
}

QWidget *rule(QWidget *parent, Qt::Orientation orientation)
{
    auto *line = new Band(Tone::Border, parent);
    if (orientation == Qt::Horizontal)
        line->setFixedHeight(1);
    else
        line->setFixedWidth(1);
    return line;
}

// Lies over the card's other children.
class Card::Edge : public QWidget
{
public:
    using QWidget::QWidget;

    Tone tone = Tone::Border;
    int thickness = 1;

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainterPath corners;
        corners.addRect(rect());
        corners.addRoundedRect(rect(), cardRadius, cardRadius);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.fillPath(corners, color(Tone::Window));
        drawPanel(painter, rect(), cardRadius, Qt::transparent, color(tone), thickness);
    }
};

Card::Card(QWidget *parent)
    : Band(Tone::Surface, parent)
    , m_edge(new Edge(this))
{
    m_edge->setAttribute(Qt::WA_TransparentForMouseEvents);
}

void Card::setEdge(Tone tone, int thickness)
{
    if (m_edge->tone == tone && m_edge->thickness == thickness)
        return;
    m_edge->tone = tone;
    m_edge->thickness = thickness;
    m_edge->update();
}

bool Card::event(QEvent *event)
{
    if (event->type() == QEvent::Resize || event->type() == QEvent::Show) {
        m_edge->setGeometry(rect());
        m_edge->raise();
    }
    return Band::event(event);
}

Card *titledCard(const QString &title, QWidget *content, QWidget *parent)
{
    auto *card = new Card(parent);
    card->setLayout(column(
        {row({new Label(title, Type::Strong, Tone::Text, card)}, 0, {14, 12, 14, 12}), rule(card), {content, 1}}, 0));
    return card;
}

QWidget *emptyState(const QString &title, const QString &sentence, QWidget *parent)
{
    return pane(column({spring(), (new Label(title, Type::Heading, Tone::Text, parent))->centred(),
                        (new Label(sentence, Type::Body, Tone::Muted, parent))->wrapped(4)->centred(), spring()},
                       6, pageMargins),
                parent);
}

} // namespace vitrine::ui
