#include "ui/widgets/item_list.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/icon_button.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/tab_order.h"

#include <QHash>
#include <QPainter>
#include <QProgressBar>

#include <utility>

namespace vitrine::ui {
namespace {

constexpr int sideMargin = 15;
constexpr int textIndent = sideMargin + iconSize + 11;

} // namespace

class ItemList::Row : public QWidget
{
public:
    Row(const QString &key, const char *stateName, QWidget *parent)
        : QWidget(parent)
        , m_title(new Label({}, Type::Strong, Tone::Text, this))
        , m_detail((new Label({}, Type::Body, Tone::Muted, this))->wrapped(8)->named("detail"))
        , m_state((new Label({}, Type::Body, Tone::Muted, this))->named(stateName))
        , m_progress(new QProgressBar(this))
        , m_actions(row({}, 4))
    {
        setObjectName(key);
        m_progress->setFixedWidth(160);
        setLayout(row({{column({spring(), m_title, m_detail, spring()}, 1), 1}, m_progress, m_state, m_actions}, 14,
                      {textIndent, 9, sideMargin - 3, 9}));
    }

    // Whether it has gained a button.
    bool showItem(const Item &item, bool isFirst)
    {
        m_item = item;
        m_isFirst = isFirst;
        setAccessibleName(item.title);
        m_title->setText(item.title);
        m_detail->setText(item.detail);
        m_detail->setHidden(item.detail.isEmpty());
        m_state->setText(item.state);
        m_state->setHidden(item.state.isEmpty());
        m_progress->setAccessibleName(item.title);
        m_progress->setValue(item.percent.value_or(0));
        m_progress->setVisible(item.percent.has_value());
        update();

        const bool gains = item.actions.size() > m_buttons.size();
        while (m_buttons.size() < item.actions.size())
            addButton();
        for (std::size_t index = 0; index < m_buttons.size(); ++index) {
            if (index < item.actions.size())
                showAction(m_buttons[index], item.actions[index]);
            m_buttons[index]->setVisible(index < item.actions.size());
        }
        return gains;
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        if (!m_isFirst)
            painter.fillRect(0, 0, width(), 1, color(Tone::Border));
        drawIcon(painter, {sideMargin, m_title->y(), iconSize, m_title->height()}, m_item.picture, m_item.tone);
    }

private:
    void addButton()
    {
        QPushButton *made = button({}, "", this);
        // A copy, since an action may change the list.
        connect(made, &QPushButton::clicked, this,
                [this, index = m_buttons.size()] { std::function<void()>{m_item.actions.at(index).run}(); });
        m_actions->addWidget(made);
        m_buttons.push_back(made);
    }

    void showAction(QPushButton *shown, const ItemAction &action) const
    {
        shown->setObjectName(action.name);
        shown->setEnabled(action.enabled);
        shown->setAccessibleDescription(m_item.title);
        shown->setText(action.picture ? QString() : action.text);
        setButtonKind(shown, action.picture ? ButtonKind::Quiet : action.kind);
        if (action.picture)
            return setIconButton(shown, *action.picture, action.text);
        shown->setProperty(buttonIconProperty, {});
        shown->setIcon({});
        shown->setAccessibleName({});
        shown->setToolTip({});
    }

    Item m_item;
    bool m_isFirst = true;
    Label *m_title;
    Label *m_detail;
    Label *m_state;
    QProgressBar *m_progress;
    QBoxLayout *m_actions;
    std::vector<QPushButton *> m_buttons;
};

ItemList::ItemList(const char *name, QWidget *parent, const char *stateName)
    : Card(parent)
    , m_stateName(stateName)
    , m_rowsPane(pane(column({}, 0), this))
    , m_states(new StateView(m_rowsPane, name + QByteArray("State"), this))
{
    setObjectName(name);
    setLayout(column({m_states}, 0));
}

void ItemList::setEmpty(Icon picture, const QString &title, const QString &sentence)
{
    m_empty = Item{.picture = picture, .title = title, .detail = sentence};
}

void ItemList::setItems(const std::vector<Item> &items)
{
    auto *rows = static_cast<QBoxLayout *>(m_rowsPane->layout());
    QMultiHash<QString, Row *> gone;
    for (Row *line : std::exchange(m_rows, {}))
        gone.insert(line->objectName(), line);

    bool reorders = false;
    for (const Item &item : items) {
        Row *line = gone.contains(item.key) ? gone.take(item.key) : new Row(item.key, m_stateName, m_rowsPane);
        if (const int place = int(m_rows.size()); rows->indexOf(line) != place) {
            rows->removeWidget(line);
            rows->insertWidget(place, line);
            reorders = true;
        }
        reorders = line->showItem(item, m_rows.empty()) || reorders;
        line->show();
        m_rows.push_back(line);
    }
    for (Row *line : std::as_const(gone)) {
        line->hide();
        line->deleteLater(); // one of its buttons may be what asked
        rows->removeWidget(line);
    }

    if (items.empty() && m_empty)
        m_states->showEmpty(m_empty->picture, m_empty->title, m_empty->detail);
    else
        m_states->showContent();
    setHidden(items.empty() && !m_empty);
    if (reorders)
        orderTabsAround(this);
}

} // namespace vitrine::ui
