// A window that fills the display with a widget that it has borrowed.
#pragma once

#include "ui/widgets/surfaces.h"

#include <functional>

namespace vitrine::ui {

class FullScreen : public Band
{
public:
    // It opens on the display where `owner` is. `leave` is to take the content back, and to delete this.
    FullScreen(QWidget *content, QWidget *owner, std::function<void()> leave);

    // The amber frame that says that the person has control.
    void setFramed(bool framed);

protected:
    void closeEvent(QCloseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    std::function<void()> m_leave;
};

} // namespace vitrine::ui
