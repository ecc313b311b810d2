#include "ui/widgets/banner.h"

#include "ui/theme/painting.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"

#include <QAccessible>
#include <QPainter>

namespace vitrine::ui {

Banner::Banner(Kind kind, const char *name, QWidget *parent)
    : QWidget(parent)
    , m_fill(kind == Kind::News      ? Tone::Selection
             : kind == Kind::Warning ? Tone::AttentionSurface
                                     : Tone::BadSurface)
    , m_message((new Label({}, Type::Body, Tone::Text, this))->wrapped(kind == Kind::News ? 1 : 4))
    , m_action(
          button({}, name + QByteArray("Action"), this, kind == Kind::News ? ButtonKind::Primary : ButtonKind::Plain))
{
    setObjectName(name);
    m_message->setDot(kind == Kind::News ? Tone::Accent : kind == Kind::Warning ? Tone::Attention : Tone::Bad);
    setLayout(row({{column({spring(), m_message, spring()}, 0, {0, 4, 7, 4}), 1}, m_action}, 5, {14, 7, 7, 7}));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_action->hide();
    hide();
}

void Banner::setMessage(const QString &message)
{
    if (message == m_message->text())
        return;
    m_message->setText(message);
    setAccessibleName(message);
    setVisible(!message.isEmpty());
    if (!message.isEmpty()) {
        QAccessibleEvent alert(this, QAccessible::Alert);
        QAccessible::updateAccessibility(&alert);
    }
}

void Banner::setAction(const QString &text, const std::function<void()> &action)
{
    m_action->setText(text);
    m_action->show();
    disconnect(m_action, &QPushButton::clicked, this, nullptr);
    connect(m_action, &QPushButton::clicked, this, action);
}

// A layout gives it no more than this height, which therefore has to hold the lines at its present width.
QSize Banner::sizeHint() const
{
    const QSize usual = QWidget::sizeHint();
    return {usual.width(), qMax(usual.height(), heightForWidth(width()))};
}

void Banner::resizeEvent(QResizeEvent *)
{
    updateGeometry();
}

void Banner::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    drawPanel(painter, rect(), cardRadius, color(m_fill));
}

} // namespace vitrine::ui
