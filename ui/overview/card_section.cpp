#include "ui/overview/card_section.h"

#include "ui/session/session.h"
#include "ui/text/tr.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"

#include <QGridLayout>

namespace vitrine::ui {
namespace {

// Cards are widgets. The sidebar, a list view, is what scales to every box.
constexpr std::size_t maxCards = 48;

} // namespace

CardSection::CardSection(Group group, Session &session, Navigate navigate, QWidget *parent)
    : QWidget(parent)
    , m_group(group)
    , m_session(session)
    , m_navigate(std::move(navigate))
    , m_more(new Label({}, Type::Body, Tone::Muted, this))
{
    auto *cards = new QWidget(this);
    m_grid = new QGridLayout(cards);
    m_grid->setContentsMargins({});
    m_grid->setSpacing(group == Group::AiStopped ? 8 : cardGap);
    setLayout(column({new Label(groupTitle(group), Type::Section, Tone::Muted, this), cards, m_more}, 11));
    connect(&session.inventory(), &Inventory::boxesChanged, this, &CardSection::refresh);
    refresh();
}

void CardSection::refresh()
{
    std::map<std::string, BoxCard *> gone = std::exchange(m_cards, {});
    std::vector<BoxCard *> order;
    int beyond = 0;
    for (const BoxSummary &box : m_session.inventory().boxes()) {
        if (groupOf(box) != m_group)
            continue;
        if (order.size() == maxCards) {
            ++beyond;
            continue;
        }
        const auto kept = gone.extract(box.id);
        BoxCard *card =
            kept ? kept.mapped() : makeBoxCard(m_group, m_session, box.id, m_navigate, m_grid->parentWidget());
        card->setObjectName("card " + QString::fromStdString(box.id));
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        card->showBox(box);
        m_cards.emplace(box.id, card);
        order.push_back(card);
    }
    for (const auto &[id, card] : gone)
        delete card;
    if (std::exchange(m_order, order) != order)
        arrange();
    m_more->setText(Tr::tr("And %1 more, in the sidebar").arg(beyond));
    m_more->setVisible(beyond > 0);
    setVisible(!order.empty());
}

int CardSection::fittingColumns() const
{
    if (m_group == Group::AiStopped)
        return 1;
    const int narrowest = m_group == Group::ReadyForYou ? 520 : 300;
    return qMax(1, (width() + cardGap) / (narrowest + cardGap));
}

void CardSection::arrange()
{
    m_columns = fittingColumns();
    for (BoxCard *card : m_order)
        m_grid->removeWidget(card);
    for (int index = 0; index < qMax(m_columns, m_grid->columnCount()); ++index)
        m_grid->setColumnStretch(index, index < m_columns ? 1 : 0);
    int placed = 0;
    for (BoxCard *card : m_order) {
        m_grid->addWidget(card, placed / m_columns, placed % m_columns);
        ++placed;
    }
    // A grid leaves no gap beside an empty column, which would make the cards of a short row wider than the others.
    const int unused = qMax(0, m_columns - placed);
    m_grid->setContentsMargins(0, 0, unused * cardGap, 0);
}

void CardSection::resizeEvent(QResizeEvent *)
{
    if (fittingColumns() != m_columns)
        arrange();
}

} // namespace vitrine::ui
