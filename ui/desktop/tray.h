// The icon in the desktop's tray: how many boxes wait for the person, and a menu of them.
#pragma once

#include "ui/desktop/waiting.h"

#include <QMenu>
#include <QSystemTrayIcon>

namespace vitrine::ui {

class Tray : public QSystemTrayIcon
{
public:
    // `open` shows the window: at a place, or with none where it was.
    Tray(std::function<void(const std::optional<Place> &)> open, std::function<void()> quit);

    void showWaiting(const std::vector<Waiting> &waiting);

private:
    std::function<void(const std::optional<Place> &)> m_open;
    std::function<void()> m_quit;
    QMenu m_menu;
    std::optional<std::vector<Waiting>> m_shown;
};

} // namespace vitrine::ui
