// The app on the desktop: its window, which comes and goes, its tray icon, its notifications and its links.
#pragma once

#include "ui/desktop/alerts.h"

#include <QObject>

#include <memory>

namespace vitrine::ui {

class MainWindow;
class Notifier;
class Session;
class Tray;

class Desktop : public QObject
{
public:
    // Opens the window, on the welcome page if this is the first run.
    explicit Desktop(Session &session);
    ~Desktop() override;

    // Brings the window to the front, and goes where `link` says, unless it is empty. `token` is the desktop's leave
    // to take the focus.
    void openLink(const QString &link, const QString &token = {});
    // Null while the app is only in the tray.
    MainWindow *window() const { return m_window.get(); }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void makeWindow();
    void dropWindow();
    void onClosed();
    void onLanguageChanged();
    void raise(const QString &token);
    void open(const std::optional<Place> &place, const QString &token = {});
    void goToWanted();
    void joinDesktop();
    void makeTray();
    void followBoxes();
    void alert(const std::vector<Waiting> &waiting);

    Session &m_session;
    std::unique_ptr<MainWindow> m_window;
    Place m_place;                 // where the window was
    std::optional<Place> m_wanted; // a box that can be looked for only once the boxes are known
    bool m_isFirstRun;
    std::unique_ptr<Tray> m_tray;
    Notifier *m_notifier = nullptr;
    Alerts m_alerts;
};

} // namespace vitrine::ui
