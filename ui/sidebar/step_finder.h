// Asks the engine for the steps that match a search, whenever the typing pauses.
#pragma once

#include "protocol/watch_types.h"

#include <QObject>
#include <QTimer>

namespace vitrine::ui {

class Session;

constexpr int maxQueryCharacters = 200;

class StepFinder : public QObject
{
    Q_OBJECT

public:
    StepFinder(Session &session, QObject *parent);

    void find(const QString &query);
    bool isAsking() const { return m_isAsking; }
    // The answer before stays until the next has come, so the list does not flicker.
    const std::optional<SearchResult> &found() const { return m_found; }

signals:
    void answered();

private:
    void ask();

    Session &m_session;
    QString m_query;
    std::optional<SearchResult> m_found;
    QTimer m_pause;
    bool m_isAsking = false;
};

} // namespace vitrine::ui
