// The cards of the overview, one kind for each group of boxes.
#pragma once

#include "ui/text/box_wording.h"
#include "ui/widgets/surfaces.h"
#include "ui/window/place.h"

namespace vitrine::ui {

class Label;
class Session;

// A click on it, or Enter, opens its place.
class BoxCard : public Card
{
public:
    virtual void showBox(const BoxSummary &box);

protected:
    BoxCard(std::function<void()> open, QWidget *parent);

    Label *title() const { return m_title; }
    bool event(QEvent *event) override;

private:
    std::function<void()> m_open;
    Label *m_title;
};

BoxCard *makeBoxCard(Group group, Session &session, const std::string &boxId, const Navigate &navigate,
                     QWidget *parent);

} // namespace vitrine::ui
