#include "ui/overview/glance_view.h"

#include <QPainter>

namespace vitrine::ui {

GlanceView::GlanceView(PictureCache &pictures, ThumbnailWatch &thumbnails, QWidget *parent)
    : PictureView(pictures, Fit::Cover, parent)
{
    setObjectName("glance");
    connect(&thumbnails, &ThumbnailWatch::changed, this, [this](const Glance &glance) {
        if (glance.boxId != m_boxId)
            return;
        m_live = QPixmap::fromImage(glance.picture);
        m_command = glance.command;
        m_output = QString(glance.output).replace('\t', "    ").split('\n');
        setAccessibleDescription(m_command.isEmpty() ? QString() : m_command + '\n' + glance.output);
        update();
    });
}

void GlanceView::showBox(const BoxSummary &box)
{
    m_boxId = box.id;
    setPicture(posterOf(box));
    const bool prefersPoster = !box.posterId.empty() && !box.activity;
    if (std::exchange(m_prefersPoster, prefersPoster) != prefersPoster)
        update();
}

void GlanceView::paintEvent(QPaintEvent *event)
{
    if (!m_live.isNull()) {
        QPainter painter(this);
        drawPicture(painter, rect(), m_live, Fit::Cover);
    } else if (m_prefersPoster || m_command.isEmpty()) {
        PictureView::paintEvent(event);
    } else {
        paintCommand();
    }
}

void GlanceView::paintCommand()
{
    constexpr int longestLine = 200; // shortening measures all of a line
    QPainter painter(this);
    painter.fillRect(rect(), color(Tone::Stage));
    const QRect area = rect().marginsRemoved({15, 12, 15, 8});
    QRect line(area.topLeft(), QSize(area.width(), lineHeight(Type::Code)));
    drawLine(painter, line, "$ " + m_command, Type::Code, Tone::Text);
    const qsizetype room = qMax(0, area.height() / line.height() - 1);
    for (const QString &text : m_output.last(qMin(room, m_output.size()))) {
        line.translate(0, line.height());
        drawLine(painter, line, text.left(longestLine), Type::Code, Tone::Muted);
    }
}

} // namespace vitrine::ui
