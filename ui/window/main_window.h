// The app's one window: the sidebar, and the page for the place that the person is at.
#pragma once

#include "ui/window/place.h"

#include <QWidget>

class QBoxLayout;

namespace vitrine::ui {

class Banner;
class Session;
class Sidebar;

class MainWindow : public QWidget
{
public:
    explicit MainWindow(Session &session, const Place &first = {});

    const Place &place() const { return m_place; }
    void go(const Place &place);
    // For the next window.
    void rememberGeometry() const;

private:
    QWidget *makePage();
    void followBoxes();
    void showMessages();

    Session &m_session;
    Navigate m_navigate;
    Place m_place;
    Sidebar *m_sidebar;
    Banner *m_lost;
    Banner *m_refusal;
    QWidget *m_messages;
    QBoxLayout *m_content;
    QWidget *m_page = nullptr;
    QString m_refusalText;
};

} // namespace vitrine::ui
