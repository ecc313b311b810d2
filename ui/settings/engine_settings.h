// The engine's settings as the app knows them, and what the person has typed for them that is not saved.
#pragma once

#include "protocol/settings_types.h"

#include <QObject>

#include <map>

namespace vitrine::ui {

class Session;

// It lasts as long as its session, so an answer or a refusal does not depend on a page that may have gone.
class EngineSettings : public QObject
{
    Q_OBJECT

public:
    struct Unsaved
    {
        QString text;
        QString problem;
    };

    // Made, and loaded, on first use.
    static EngineSettings &of(Session &session);

    bool isLoaded() const { return m_view.has_value(); }
    // The defaults, until it is loaded.
    SettingsView view() const { return m_view.value_or(SettingsView()); }
    const std::optional<Error> &problem() const { return m_problem; } // why it is not loaded
    std::map<std::string, Unsaved> &unsaved() { return m_unsaved; }

    void reload();
    // Null puts the default back. `done` is called after changed().
    void change(const std::string &name, Json value, Done<void> done);

signals:
    void changed();

private:
    explicit EngineSettings(Session &session);
    void take(const SettingsView &view);

    Session &m_session;
    std::optional<SettingsView> m_view;
    std::optional<Error> m_problem;
    std::map<std::string, Unsaved> m_unsaved;
    int m_version = 0; // tells an answer that something newer has come since its question
};

} // namespace vitrine::ui
