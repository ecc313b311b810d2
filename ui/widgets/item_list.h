// A card with a short list of things, each with a few words and a few buttons.
#pragma once

#include "ui/theme/icons.h"
#include "ui/theme/style.h"
#include "ui/widgets/surfaces.h"

#include <functional>
#include <optional>
#include <vector>

namespace vitrine::ui {

class StateView;

struct ItemAction
{
    const char *name;
    QString text;
    std::function<void()> run;
    std::optional<Icon> picture; // with one, the text is only its tooltip and its accessible name
    ButtonKind kind = ButtonKind::Plain;
    bool enabled = true;
};

struct Item
{
    QString key; // also the row's object name
    Icon picture = Icon::Info;
    Tone tone = Tone::Muted;
    QString title;
    QString detail;
    QString state; // a word or a figure at the right
    std::optional<int> percent;
    std::vector<ItemAction> actions;
};

// A row lasts for as long as its key does, so an update takes the focus from none of its buttons.
class ItemList : public Card
{
public:
    // The labels at the right are named `stateName`.
    ItemList(const char *name, QWidget *parent, const char *stateName = "state");

    // What it shows when there are no items. Without this it hides.
    void setEmpty(Icon picture, const QString &title, const QString &sentence);
    void setItems(const std::vector<Item> &items);
    // For while there is no list: it is loading, or has failed.
    StateView &states() { return *m_states; }

private:
    class Row;

    const char *m_stateName;
    QWidget *m_rowsPane;
    StateView *m_states;
    std::vector<Row *> m_rows;
    std::optional<Item> m_empty;
};

} // namespace vitrine::ui
