#include "ui/welcome/agent_access.h"

#include "client/connect/agent_clients.h"
#include "protocol/settings_types.h"
#include "ui/session/engines.h"
#include "ui/session/session.h"
#include "ui/text/tr.h"

#include <QRegularExpression>

namespace vitrine::ui {

AgentAccess &AgentAccess::of(Session &session)
{
    auto *known = session.findChild<AgentAccess *>(QString(), Qt::FindDirectChildrenOnly);
    return known ? *known : *new AgentAccess(session);
}

AgentAccess::AgentAccess(Session &session)
    : QObject(&session)
    , m_session(session)
{
    connect(&session, &Session::engineChanged, this, [this] {
        m_token.clear();
        emit changed();
    });
    connect(&session, &Session::stateChanged, this, &AgentAccess::changed);
}

bool AgentAccess::isRemote() const
{
    return m_session.engines().current() || endpointFromEnvironment();
}

StringMap AgentAccess::variables() const
{
    if (!isRemote()) {
        const Result<DataFolder> folder = DataFolder::fromEnvironment();
        return folder ? variablesFor(*folder) : StringMap();
    }
    Endpoint endpoint = m_session.client().endpoint();
    endpoint.token = needsToken() ? Tr::tr("the contents of that engine's agent.token").toStdString() : m_token;
    return variablesOf(endpoint);
}

void AgentAccess::offerToken(const QString &text, QObject *context, const Done<void> &done)
{
    static const QRegularExpression form(QRegularExpression::anchoredPattern("[!-~]+"));
    const Error unknown = invalidArgument(Tr::tr("The engine does not know this token.").toStdString());
    if (!form.match(text.trimmed()).hasMatch())
        return done(unknown);
    Endpoint endpoint = m_session.client().endpoint();
    endpoint.token = text.trimmed().toStdString();
    auto *probe = new EngineClient(context);
    probe->setEndpoint(endpoint);
    // Only an agent's token is known, and yet refused here.
    probe->call(operations::settings, {}, probe, [=, this](const Result<SettingsView> &answer) {
        probe->deleteLater();
        if (answer) {
            return done(invalidArgument(
                Tr::tr("That is your own token, with which an agent could approve its own work. Use agent.token.")
                    .toStdString()));
        }
        if (answer.error().code != ErrorCode::Forbidden)
            return done(answer.error().code == ErrorCode::Unauthorized ? unknown : answer.error());
        if (endpoint.url == m_session.client().endpoint().url)
            m_token = endpoint.token;
        done({});
        emit changed();
    });
}

} // namespace vitrine::ui
