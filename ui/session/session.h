// The app's connection to one engine: it finds the engine, follows it, and finds it again when it is lost.
#pragma once

#include "ui/session/inventory.h"
#include "ui/session/picture_cache.h"

#include <QDeadlineTimer>

namespace vitrine::ui {

// Says where the engine is, before each attempt to connect. It completes on the UI thread.
using EngineLocator = std::function<void(Done<Endpoint>)>;

class Session : public QObject
{
    Q_OBJECT

public:
    enum class State { Connecting, Connected, Lost };

    explicit Session(EngineLocator locator);

    State state() const { return m_state; }
    const Error &problem() const { return m_problem; } // why it is Lost
    // "This computer", or the host's name.
    QString engineName() const;

    EngineClient &client() { return m_client; }
    EventStream &stream() { return m_stream; }
    Inventory &inventory() { return m_inventory; }
    PictureCache &pictures() { return m_pictures; }
    // Text that the person has typed and not sent, which outlives the page that it was typed on.
    QString &draft(const std::string &key) { return m_drafts[QString::fromStdString(key)]; }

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
    // Whoever has loaded something from the engine should load it again.
    void stale();
    void refused(const vitrine::Error &why);

private:
    Done<void> finisher(QObject *context, std::function<void(bool)> then);
    void attempt();
    void onReset();
    void onLost(const Error &why);
    void refresh();

    EngineLocator m_locator;
    EngineClient m_client;
    EventStream m_stream;
    Inventory m_inventory;
    PictureCache m_pictures;
    QHash<QString, QString> m_drafts;
    State m_state = State::Connecting;
    Error m_problem;
    QTimer m_retry;
    QTimer m_patience;
    int m_failures = 0;
    QDeadlineTimer m_justLoaded;
};

} // namespace vitrine::ui
