#include "ui/sidebar/step_finder.h"

#include "ui/session/session.h"

namespace vitrine::ui {

StepFinder::StepFinder(Session &session, QObject *parent)
    : QObject(parent)
    , m_session(session)
{
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &StepFinder::ask);
    connect(&session, &Session::stale, this, [this] { find(m_query); });
    // An open search follows the work, without a question for every step.
    connect(&session.stream(), &EventStream::stepChanged, this, [this] {
        if (!m_query.isEmpty() && !m_pause.isActive())
            m_pause.start(2s);
    });
}

void StepFinder::find(const QString &query)
{
    m_query = query;
    m_isAsking = !query.isEmpty();
    if (m_isAsking)
        return m_pause.start(100ms);
    m_pause.stop();
    m_found.reset();
}

void StepFinder::ask()
{
    m_session.client().call(operations::search, {m_query.toStdString()}, this,
                            [this, asked = m_query](const Result<SearchResult> &result) {
                                if (asked != m_query)
                                    return;
                                if (!result && result.error().code != ErrorCode::Unavailable) // that has its banner
                                    emit m_session.refused(result.error());
                                m_found = result.valueOr({});
                                m_isAsking = false;
                                emit answered();
                            });
}

} // namespace vitrine::ui
