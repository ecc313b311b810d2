#include "ui/engines/engine_widgets.h"

#include "ui/engines/engine_dialog.h"
#include "ui/session/session.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/confirm.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icon_button.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/surfaces.h"

#include <QActionGroup>
#include <QMenu>

namespace vitrine::ui {
namespace {

// The default engine first, with no id.
std::vector<RemoteEngine> allEngines(Session &session)
{
    std::vector<RemoteEngine> all = session.engines().remotes();
    all.insert(all.begin(), {{}, Engines::defaultName(), endpointFromEnvironment().value_or(Endpoint()).url});
    return all;
}

bool isCurrent(Session &session, const RemoteEngine &engine)
{
    return session.engines().current() == session.engines().find(engine.id);
}

QString detailOf(const RemoteEngine &engine)
{
    if (engine.url.empty())
        return Tr::tr("Its boxes and agents carry on when you switch or quit.");
    const QString safety = !engine.url.starts_with("https:")   ? Tr::tr("Not encrypted")
                           : !engine.trust.fingerprint.empty() ? Tr::tr("Certificate confirmed by you")
                           : !engine.trust.caFile.empty()      ? Tr::tr("Private authority")
                                                               : QString();
    return dotted({plainLine(engine.url), safety});
}

void askToForget(Session &session, const RemoteEngine &engine, QWidget *parent)
{
    confirm(Tr::tr("Remove %1?").arg(engine.name),
            Tr::tr("The app forgets its address and token. The engine and its boxes go on running."), Tr::tr("Remove"),
            parent, [&session, id = engine.id] {
                session.engines().forget(id, [&session](const Result<void> &erased) {
                    if (erased)
                        return;
                    const QString why =
                        Tr::tr("The engine was removed, but its token may still be in the keychain: %1");
                    emit session.refused({ErrorCode::Unavailable, why.arg(errorText(erased.error())).toStdString()});
                });
            });
}

class EngineRows : public QWidget
{
public:
    EngineRows(Session &session, QWidget *parent)
        : QWidget(parent)
        , m_session(session)
        , m_add(withIcon(button(Tr::tr("Add an engine…"), "addEngine", this), Icon::Add))
    {
        setLayout(column({row({m_add, spring()})}, 12));
        m_add->setShortcut(QKeySequence::New);
        connect(m_add, &QPushButton::clicked, this, [this] { openEngineDialog(m_session, {}, window()); });
        // Queued, as the button that caused the change is among what is made anew.
        connect(&session.engines(), &Engines::listChanged, this, &EngineRows::rebuild, Qt::QueuedConnection);
        connect(&session, &Session::engineChanged, this, &EngineRows::rebuild, Qt::QueuedConnection);
        connect(&session, &Session::stateChanged, this, &EngineRows::showState);
        rebuild();
    }

private:
    void rebuild()
    {
        delete m_card;
        m_card = new Card(this);
        QBoxLayout *rows = column({}, 0);
        m_card->setLayout(rows);
        int index = 0;
        for (const RemoteEngine &engine : allEngines(m_session)) {
            if (index > 0)
                rows->addWidget(rule(m_card));
            rows->addLayout(rowOf(engine, QByteArray::number(index++)));
        }
        static_cast<QBoxLayout *>(layout())->insertWidget(0, m_card);
        // New widgets join the end of the window's order, which here is after the button below them.
        QWidget *before = m_add->previousInFocusChain();
        for (QPushButton *made : m_card->findChildren<QPushButton *>())
            setTabOrder(std::exchange(before, made), made);
        showState();
    }

    QLayout *rowOf(const RemoteEngine &engine, const QByteArray &number)
    {
        QBoxLayout *line = row(
            {{column({(new Label(engine.name, Type::Strong, Tone::Text, m_card))->named("engineName" + number),
                      (new Label(detailOf(engine), Type::Small, Tone::Muted, m_card))->named("engineDetail" + number)},
                     2),
              1}},
            8, {16, 12, 12, 12});
        if (isCurrent(m_session, engine)) {
            m_state = (new Label({}, Type::Body, Tone::Muted, m_card))->named("currentEngineState");
            line->addWidget(m_state);
            line->addSpacing(4);
        } else {
            QPushButton *use = button(Tr::tr("Switch"), "useEngine" + number, m_card);
            use->setAccessibleName(Tr::tr("Switch to %1").arg(engine.name));
            connect(use, &QPushButton::clicked, this, [this, id = engine.id] { m_session.engines().choose(id); });
            line->addWidget(use);
        }
        if (engine.id.isEmpty())
            return line;
        QPushButton *edit = iconButton(Icon::Edit, Tr::tr("Edit %1").arg(engine.name), "editEngine" + number, m_card);
        QPushButton *remove =
            iconButton(Icon::Trash, Tr::tr("Remove %1").arg(engine.name), "removeEngine" + number, m_card);
        connect(edit, &QPushButton::clicked, this, [this, engine] { openEngineDialog(m_session, engine, window()); });
        connect(remove, &QPushButton::clicked, this, [this, engine] { askToForget(m_session, engine, window()); });
        line->addWidget(edit);
        line->addWidget(remove);
        return line;
    }

    void showState()
    {
        const bool connected = m_session.state() == Session::State::Connected;
        const bool lost = m_session.state() == Session::State::Lost;
        m_state->setDot(connected ? Tone::Good : lost ? Tone::Bad : Tone::Neutral);
        m_state->setText(connected ? Tr::tr("Connected") : lost ? Tr::tr("Not connected") : Tr::tr("Connecting…"));
    }

    Session &m_session;
    QPushButton *m_add;
    Card *m_card = nullptr;
    Label *m_state = nullptr;
};

void showMenu(Session &session, QWidget *anchor)
{
    auto *menu = new QMenu(anchor);
    menu->setObjectName("engineMenu");
    menu->setAccessibleName(Tr::tr("Engines"));
    menu->setAttribute(Qt::WA_DeleteOnClose);
    auto *group = new QActionGroup(menu);
    for (RemoteEngine &engine : allEngines(session)) {
        QAction *action = menu->addAction(engine.name.replace('&', "&&"), anchor,
                                          [&session, id = engine.id] { session.engines().choose(id); });
        group->addAction(action)->setCheckable(true);
        action->setChecked(isCurrent(session, engine));
    }
    menu->addSeparator();
    menu->addAction(Tr::tr("Add an engine…"), anchor,
                    [&session, anchor] { openEngineDialog(session, {}, anchor->window()); });
    menu->setMinimumWidth(anchor->geometry().right() - 11); // as wide as the links that it covers
    menu->popup(anchor->mapToGlobal(QPoint(anchor->width(), -4))
                - QPoint(menu->sizeHint().width(), menu->sizeHint().height()));
}

// Trying again cures neither a wrong token nor a certificate that has changed.
bool needsEditing(Session &session)
{
    const ErrorCode code = session.problem().code;
    return session.engines().current() && (code == ErrorCode::Unauthorized || code == ErrorCode::Forbidden);
}

} // namespace

QWidget *enginesSection(Session &session, QWidget *parent)
{
    return new EngineRows(session, parent);
}

QWidget *engineSwitcher(Session &session, QWidget *parent)
{
    QPushButton *switcher = iconButton(Icon::ChevronUp, Tr::tr("Switch engine"), "engineSwitcher", parent);
    QObject::connect(switcher, &QPushButton::clicked, switcher, [&session, switcher] { showMenu(session, switcher); });
    return switcher;
}

Banner *connectionBanner(Session &session, QWidget *parent)
{
    auto *banner = new Banner(Banner::Kind::Warning, "connectionBanner", parent);
    const auto update = [&session, banner] {
        if (session.state() != Session::State::Lost)
            return banner->setMessage({});
        if (needsEditing(session)) {
            banner->setAction(Tr::tr("Edit engine…"), [&session, banner] {
                if (const RemoteEngine *engine = session.engines().current())
                    openEngineDialog(session, *engine, banner->window());
            });
            return banner->setMessage(plainLine(session.problem().message));
        }
        banner->setAction(Tr::tr("Try now"), [&session] { session.reconnect(); });
        banner->setMessage(Tr::tr("%1 Trying again…").arg(errorText(session.problem())));
    };
    QObject::connect(&session, &Session::stateChanged, banner, update);
    update();
    return banner;
}

} // namespace vitrine::ui
