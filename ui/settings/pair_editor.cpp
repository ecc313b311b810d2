#include "ui/settings/pair_editor.h"

#include "ui/text/tr.h"
#include "ui/widgets/checked_field.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icon_button.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/tab_order.h"

namespace vitrine::ui {

PairEditor::PairEditor(Column first, Column second, const QString &addText, const char *name, QWidget *parent)
    : QWidget(parent)
    , m_first(std::move(first))
    , m_second(std::move(second))
    , m_rows(column({}, 6))
    , m_add(withIcon(button(addText, name, this, ButtonKind::Quiet), Icon::Add))
{
    const auto heading = [this](const Column &described) {
        auto *label = new Label(described.label, Type::Medium, Tone::Text, this);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        return Cell(label, 1);
    };
    setLayout(column({row({heading(m_first), heading(m_second), gap(40)}, 6), m_rows, {m_add, 0, Qt::AlignLeft}}, 6));
    connect(m_add, &QPushButton::clicked, this, [this] { addPair().first->setFocus(); });
}

CheckedField *PairEditor::field(const Column &column, const QString &text, QWidget *parent) const
{
    auto *made = new CheckedField(column.label, column.placeholder, column.name + QByteArray::number(m_made), parent);
    made->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    made->line()->setText(text);
    if (column.isHidden)
        made->line()->setEchoMode(QLineEdit::PasswordEchoOnEdit);
    return made;
}

PairEditor::Pair PairEditor::addPair(const QString &first, const QString &second)
{
    auto *line = new QWidget(this);
    const Pair pair{field(m_first, first, line), field(m_second, second, line)};
    QPushButton *remove = iconButton(Icon::Close, Tr::tr("Remove this row"),
                                     m_first.name + QByteArray::number(m_made++) + "Remove", line);
    line->setLayout(row({{pair.first, 1, Qt::AlignTop}, {pair.second, 1, Qt::AlignTop}, {remove, 0, Qt::AlignTop}}, 6));
    connect(remove, &QPushButton::clicked, this, [this, line, pair] {
        std::erase_if(m_pairs, [&pair](const Pair &other) { return other.first == pair.first; });
        m_add->setFocus();
        line->hide();
        line->deleteLater();
    });
    m_rows->addWidget(line);
    m_pairs.push_back(pair);
    line->show();
    orderTabsAround(this);
    return pair;
}

std::vector<PairEditor::Pair> PairEditor::pairs() const
{
    std::vector<Pair> filled = m_pairs;
    std::erase_if(filled, [](const Pair &pair) { return pair.first->value().empty() && pair.second->value().empty(); });
    return filled;
}

} // namespace vitrine::ui
