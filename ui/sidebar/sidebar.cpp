#include "ui/sidebar/sidebar.h"

#include "ui/session/session.h"
#include "ui/sidebar/sidebar_delegate.h"
#include "ui/sidebar/sidebar_model.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"

#include <QListView>
#include <QShortcut>

#include <algorithm>

namespace vitrine::ui {

Sidebar::Sidebar(Session &session, Navigate navigate, QWidget *parent)
    : Band(Tone::Surface, parent)
    , m_session(session)
    , m_navigate(std::move(navigate))
    , m_model(new SidebarModel(this))
    , m_search(lineField(Tr::tr("Search boxes"), Tr::tr("Search boxes"), "search", this))
    , m_list(new QListView(this))
    , m_connect(link(Tr::tr("Connect an agent"), "connectLink", Place::Connect))
    , m_settings(link(Tr::tr("Settings"), "settingsLink", Place::Settings))
    , m_engine((new Label({}, Type::Body, Tone::Muted, this))->named("engineState"))
{
    setFixedWidth(247);
    prepareList(m_list, Tr::tr("Boxes"), "boxes");
    m_list->setModel(m_model);
    m_list->setItemDelegate(new SidebarDelegate(m_place, m_list));
    m_list->setSelectionMode(QListView::NoSelection);
    m_list->setFocusPolicy(Qt::TabFocus);
    setUpSearch();
    setLayout(column({row({m_search}, 0, {12, 0, 12, 0}),
                      {m_list, 1},
                      column({m_connect, m_settings, row({m_engine}, 0, {8, 7, 0, 0})}, 0, {12, 0, 12, 0})},
                     9, {0, 16, 0, 22}));

    connect(m_list, &QListView::activated, this, &Sidebar::activate);
    connect(&session.inventory(), &Inventory::boxesChanged, this, &Sidebar::refresh);
    connect(&session, &Session::stateChanged, this, &Sidebar::showEngine);
    refresh();
}

void Sidebar::setUpSearch()
{
    const QKeySequence keys(Qt::CTRL | Qt::Key_K);
    auto *hint = new Label(keys.toString(QKeySequence::NativeText), Type::Small, Tone::Muted, m_search);
    hint->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_search->setLayout(row({spring(), hint}, 0, {0, 0, 12, 0}));
    connect(m_search, &QLineEdit::textChanged, this, [this, hint](const QString &text) {
        hint->setVisible(text.isEmpty());
        refresh();
    });
    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        if (const QModelIndex first = m_model->find(SidebarRow::Box); first.isValid()) {
            activate(first);
            m_search->clear();
        }
    });
    new QShortcut(keys, this, [this] {
        m_search->setFocus();
        m_search->selectAll();
    });
    new QShortcut(
        Qt::Key_Escape, m_search, [this] { m_search->clear(); }, Qt::WidgetShortcut);
    new QShortcut(
        Qt::Key_Down, m_search,
        [this] {
            m_list->setCurrentIndex(m_model->find(SidebarRow::Box));
            m_list->setFocus();
        },
        Qt::WidgetShortcut);
}

QPushButton *Sidebar::link(const QString &text, const char *name, Place::Kind kind)
{
    QPushButton *made = button(text, name, this, ButtonKind::Navigation);
    made->setCheckable(true);
    connect(made, &QPushButton::clicked, this, [this, made, kind] {
        made->setChecked(true);
        m_navigate({kind});
    });
    return made;
}

void Sidebar::setPlace(const Place &place)
{
    m_place = place;
    m_shownIsStopped = false;
    m_connect->setChecked(place.kind == Place::Connect);
    m_settings->setChecked(place.kind == Place::Settings);
    refresh();
    const QModelIndex marked = m_model->find(place.boxId.empty() ? SidebarRow::Overview : SidebarRow::Box, place.boxId);
    m_list->setCurrentIndex(marked);
}

void Sidebar::refresh()
{
    // The box that is shown stays in sight when it stops.
    const BoxSummary *shown = m_session.inventory().find(m_place.boxId);
    if (shown && !isAlive(shown->status) && !std::exchange(m_shownIsStopped, true))
        m_withStopped = true;

    const QModelIndex before = m_list->currentIndex();
    const SidebarRow current = before.isValid() ? m_model->at(before) : SidebarRow();
    m_model->show(m_session.inventory().boxes(), m_search->text().simplified(), m_withStopped);
    m_list->setAutoScroll(false); // a box that changes elsewhere must not move the list
    m_list->setCurrentIndex(m_model->find(current.kind, current.place.boxId));
    m_list->setAutoScroll(true);
    showEngine();
}

void Sidebar::showEngine()
{
    const auto running = std::ranges::count_if(m_session.inventory().boxes(), isAlive, &BoxSummary::status);
    const bool connected = m_session.state() == Session::State::Connected;
    const bool lost = m_session.state() == Session::State::Lost;
    m_engine->setDot(connected ? Tone::Good : lost ? Tone::Bad : Tone::Neutral);
    if (connected)
        m_engine->setText(
            dotted({m_session.engineName(), running ? Tr::tr("%n box(es)", nullptr, int(running)) : QString()}));
    else
        m_engine->setText(lost ? Tr::tr("Not connected") : Tr::tr("Connecting…"));
}

void Sidebar::activate(const QModelIndex &index)
{
    const SidebarRow chosen = m_model->at(index);
    if (chosen.kind == SidebarRow::Fold) {
        m_withStopped = !m_withStopped;
        refresh();
    } else if (chosen.kind == SidebarRow::Overview || chosen.kind == SidebarRow::Box) {
        m_navigate(chosen.place);
    }
}

} // namespace vitrine::ui
