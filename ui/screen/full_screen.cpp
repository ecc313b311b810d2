#include "ui/screen/full_screen.h"

#include "ui/widgets/layouts.h"

#include <QKeyEvent>
#include <QScreen>

#include <utility>

namespace vitrine::ui {

FullScreen::FullScreen(QWidget *content, QWidget *owner, std::function<void()> leave)
    : Band(Tone::Attention, owner)
    , m_leave(std::move(leave))
{
    setObjectName("fullScreenWindow");
    setWindowFlag(Qt::Window);
    setWindowTitle(owner->window()->windowTitle());
    setLayout(column({content}, 0));
    setScreen(owner->screen());
    setGeometry(owner->screen()->geometry());
    showFullScreen();
    activateWindow();
    setFocus();
}

void FullScreen::setFramed(bool framed)
{
    const int thickness = framed ? 4 : 0;
    layout()->setContentsMargins(thickness, 0, thickness, thickness);
}

void FullScreen::closeEvent(QCloseEvent *)
{
    m_leave();
}

// These get here only while the box does not have the keyboard.
void FullScreen::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape || event->key() == Qt::Key_F11)
        m_leave();
}

} // namespace vitrine::ui
