// What a program on this computer needs in order to work as an agent on the engine that the window shows.
#pragma once

#include "core/fields.h"

#include <QObject>

namespace vitrine::ui {

class Session;

// The app holds the person's token, which no agent may have. So for a remote engine the person supplies the agent's.
class AgentAccess : public QObject
{
    Q_OBJECT

public:
    // It lasts as long as the session.
    static AgentAccess &of(Session &session);

    bool isRemote() const;
    bool needsToken() const { return isRemote() && m_token.empty(); }
    // For `vitrine`. While it needs the token, a few words stand in its place.
    StringMap variables() const;
    // Takes it once the engine has confirmed that it is an agent's.
    void offerToken(const QString &text, QObject *context, const Done<void> &done);

signals:
    void changed();

private:
    explicit AgentAccess(Session &session);

    Session &m_session;
    std::string m_token;
};

} // namespace vitrine::ui
