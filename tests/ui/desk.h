// The real window on a real engine in a scratch data folder, and an agent's client for that engine.
#pragma once

#include "protocol/exec_types.h"
#include "support/test_registry.h"
#include "ui/session/session.h"
#include "ui/window/main_window.h"

#include <QTemporaryDir>
#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>

class QListView;

namespace vitrine::test {

constexpr int patienceMs = 60'000;

// Runs the event loop until `condition` holds, or patience runs out.
bool eventually(const std::function<bool()> &condition);
#define EVENTUALLY(...) QVERIFY2(vitrine::test::eventually([&] { return bool(__VA_ARGS__); }), #__VA_ARGS__)

class Desk
{
public:
    Desk();
    // Stops every box, and the engine.
    ~Desk();

    // The engine reads them when it next starts.
    void writeSettings(const QByteArray &json) const;
    void startEngine();
    void killEngine(int signal);
    // A new session and a new window, which know only what is on the disk.
    void restartApp();

    const DataFolder &folder() const { return m_folder; }
    ui::Session &session() { return *m_session; }
    ui::MainWindow &window() { return *m_window; }
    ui::EngineClient &agent() { return m_agent; }

    // An agent's call, while the window goes on running.
    template<class Arguments, class Returns>
    Result<Returns> call(const Signature<Arguments, Returns> &operation,
                         const std::type_identity_t<Arguments> &arguments)
    {
        std::optional<Result<Returns>> answer;
        const QObject context;
        m_agent.call(operation, arguments, &context,
                     [&](Result<Returns> result) { answer.emplace(std::move(result)); });
        if (!eventually([&] { return answer.has_value(); }))
            return Error{ErrorCode::Unavailable, "The engine did not answer."};
        return *answer;
    }
    // These two end the program if they fail, as nothing after them could pass.
    std::string startBox(const std::string &name, const std::string &image = "stdlib", const std::string &goal = {});
    ExecResult run(const std::string &boxId, const std::string &cmd, const std::string &note = {});
    // Fills the screen of a workstation box with a terminal of this colour, in which `cmd` runs.
    void openTerminal(const std::string &boxId, const std::string &colour, const std::string &cmd = "sleep infinity");

    // The visible widget of this name, or null.
    QWidget *find(const QString &name) const;
    // Its text, or for a banner its message. Empty if it is not there.
    QString text(const QString &name) const;
    // These wait for the widget to be there and enabled.
    void click(const QString &name) const;
    void type(const QString &name, const QString &text) const;
    // The tab of the box's or the review's page whose title begins so.
    void openTab(const QString &title) const;
    // The titles of a list's rows.
    QStringList rows(const QString &list) const;
    void clickRow(const QString &list, const QString &title) const;
    // How much of a widget, as painted, has this colour: from 0 to 1.
    double share(const QString &name, const QColor &colour) const;

private:
    QWidget &await(const QString &name) const;

    QTemporaryDir m_scratch;
    DataFolder m_folder;
    ui::EngineClient m_agent;
    std::unique_ptr<ui::Session> m_session;
    std::unique_ptr<ui::MainWindow> m_window;
};

} // namespace vitrine::test
