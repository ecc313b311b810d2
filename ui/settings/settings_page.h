// Everything that the person can set, in tabs: the app's own, and the engine's.
#pragma once

#include "ui/window/place.h"

#include <QWidget>

class QBoxLayout;
class QTabBar;

namespace vitrine::ui {

class Banner;
class Session;

class SettingsPage : public QWidget
{
public:
    SettingsPage(Session &session, const std::string &section, Navigate navigate, QWidget *parent);

    // By its name in a Place. One that it does not have gives the first.
    void showSection(const std::string &name);
    static bool hasSection(const std::string &name);

private:
    QWidget *makeSection(int index);
    void showProblems();

    Session &m_session;
    Navigate m_navigate;
    QTabBar *m_tabs;
    Banner *m_failure;
    Banner *m_restart;
    QWidget *m_messages;
    QBoxLayout *m_content;
    QWidget *m_section = nullptr;
};

} // namespace vitrine::ui
