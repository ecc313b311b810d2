// The app's connection to one engine: it finds the engine, follows it, and finds it again when it is lost.
#pragma once

#include "ui/session/inventory.h"
#include "ui/session/picture_cache.h"

#include <QDeadlineTimer>

namespace vitrine::ui {

class Engines;

// Says where the engine is, before each attempt to connect. It completes on the UI thread.
using EngineLocator = std::function<void(Done<Endpoint>)>;

class Session : public QObject
{
    Q_OBJECT

public:
    enum class State { Connecting, Connected, Lost };

    // `locator` finds the engine that the app has when the person has chosen no other.
    explicit Session(EngineLocator locator);

    Engines &engines() { return *m_engines; }
    // Without waiting for the next attempt.
    void reconnect();

    State state() const { return m_state; }
    const Error &problem() const { return m_problem; } // why it is Lost
    // "This computer", or the name of another engine.
    QString engineName() const;

    EngineClient &client() { return m_client; }
    EventStream &stream() { return m_stream; }
    Inventory &inventory() { return m_inventory; }
    PictureCache &pictures() { return m_pictures; }

    // Something that the person asked for. A refusal is shown to them; `then` learns whether it worked.
    template<class Arguments, class Returns>
    void perform(const Signature<Arguments, Returns> &operation, const std::type_identity_t<Arguments> &arguments,
                 QObject *context = nullptr, std::function<void(bool)> then = {})
    {
        m_client.call(operation, arguments, this,
                      [finish = finisher(context, std::move(then))](const Result<Returns> &result) {
                          finish(result ? Result<void>() : result.error());
                      });
    }

signals:
    void stateChanged();
    // The person has switched, and nothing from the engine before holds.
    void engineChanged();
    // Whoever has loaded something from the engine should load it again.
    void stale();
    void refused(const vitrine::Error &why);

private:
    Done<void> finisher(QObject *context, std::function<void(bool)> then);
    void attempt();
    void onSwitched();
    void onReset();
    void onLost(const Error &why);
    void refresh();

    Engines *m_engines;
    EngineClient m_client;
    EventStream m_stream;
    Inventory m_inventory;
    PictureCache m_pictures;
    State m_state = State::Connecting;
    Error m_problem;
    QTimer m_retry;
    QTimer m_patience;
    int m_failures = 0;
    int m_attempts = 0;
    QDeadlineTimer m_justLoaded;
};

} // namespace vitrine::ui
