// One group of boxes on the overview: a heading, and a grid with as many columns as fit.
#pragma once

#include "ui/overview/box_cards.h"

#include <map>

class QGridLayout;

namespace vitrine::ui {

class CardSection : public QWidget
{
public:
    CardSection(Group group, Session &session, Navigate navigate, QWidget *parent);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void refresh();
    int fittingColumns() const;
    void arrange();

    Group m_group;
    Session &m_session;
    Navigate m_navigate;
    QGridLayout *m_grid;
    Label *m_more;
    std::map<std::string, BoxCard *> m_cards;
    std::vector<BoxCard *> m_order;
    int m_columns = 0;
};

} // namespace vitrine::ui
