#include "ui/settings/engine_settings.h"

#include "ui/session/session.h"

namespace vitrine::ui {

EngineSettings &EngineSettings::of(Session &session)
{
    auto *known = session.findChild<EngineSettings *>(QString(), Qt::FindDirectChildrenOnly);
    return known ? *known : *new EngineSettings(session);
}

EngineSettings::EngineSettings(Session &session)
    : QObject(&session)
    , m_session(session)
{
    connect(&session, &Session::stale, this, &EngineSettings::reload);
    connect(&session, &Session::engineChanged, this, [this] {
        ++m_version;
        m_view.reset();
        m_problem.reset();
        m_unsaved.clear();
        emit changed();
    });
    connect(&session.stream(), &EventStream::received, this, [this](const ServerEvent &event) {
        if (event.type != events::settings)
            return;
        if (const Result<SettingsView> view = fromJsonText<SettingsView>(event.data))
            take(*view);
    });
    if (session.state() == Session::State::Connected)
        reload();
}

void EngineSettings::take(const SettingsView &view)
{
    ++m_version;
    m_view = view;
    m_problem.reset();
    emit changed();
}

void EngineSettings::reload()
{
    m_session.client().call(operations::settings, {}, this,
                            [this, asked = m_version](const Result<SettingsView> &view) {
                                if (asked != m_version)
                                    return;
                                if (view)
                                    return take(*view);
                                m_problem = view.error();
                                emit changed();
                            });
}

void EngineSettings::change(const std::string &name, Json value, Done<void> done)
{
    m_session.client().call(operations::patchSettings, {Json::object({{name, std::move(value)}})}, this,
                            [this, asked = m_version, done = std::move(done)](const Result<SettingsView> &answer) {
                                const SettingsView view = TRY_ASYNC(done, answer);
                                if (asked == m_version)
                                    take(view);
                                done({});
                            });
}

} // namespace vitrine::ui
