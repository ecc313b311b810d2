// Keeps a list on a page filled from one of the engine's operations.
#pragma once

#include "ui/session/session.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/state_view.h"

#include <memory>

namespace vitrine::ui {

// Calls `show` with the answer, now and whenever the session has connected again. `states` shows the wait and any
// failure, and `show` has to leave those states. What this returns loads again; only the latest load is shown.
template<class Returns>
std::function<void()> follow(Session &session, const Signature<Empty, Returns> &operation, StateView &states,
                             const QString &failure, std::type_identity_t<std::function<void(const Returns &)>> show)
{
    struct Loader
    {
        Session &session;
        Signature<Empty, Returns> operation;
        StateView &states;
        QString failure;
        std::function<void(const Returns &)> show;
        std::shared_ptr<int> latest = std::make_shared<int>();

        void operator()() const
        {
            session.client().call(operation, {}, &states, [*this, asked = ++*latest](const Result<Returns> &answer) {
                if (asked != *latest)
                    return;
                if (answer)
                    show(*answer);
                else
                    states.showError(failure, errorText(answer.error()), *this);
            });
        }
    };
    const Loader load{session, operation, states, failure, std::move(show)};
    states.showLoading(Tr::tr("Loading…"));
    QObject::connect(&session, &Session::stale, &states, load);
    if (session.state() != Session::State::Connecting)
        load();
    return load;
}

} // namespace vitrine::ui
