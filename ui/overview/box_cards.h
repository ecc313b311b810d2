// The cards of the overview, one kind for each group of boxes.
#pragma once

#include "ui/overview/review_facts.h"
#include "ui/session/thumbnail_watch.h"
#include "ui/session/usage_watch.h"
#include "ui/text/box_wording.h"
#include "ui/widgets/surfaces.h"
#include "ui/window/place.h"

namespace vitrine::ui {

class Label;

// What the cards of a page share.
struct CardSources
{
    Session &session;
    Navigate navigate;
    ThumbnailWatch thumbnails{session};
    UsageWatch usage{session};
    ReviewFacts reviews{session};
};

// A click on it, or Enter, opens its place.
class BoxCard : public Card
{
public:
    // Shows the box as the inventory has it now.
    void refresh();

protected:
    BoxCard(CardSources &sources, std::string boxId, QWidget *parent);

    virtual void showBox(const BoxSummary &box) = 0;
    void open() const;
    CardSources &sources() const { return m_sources; }
    Label *title() const { return m_title; }
    bool event(QEvent *event) override;

private:
    CardSources &m_sources;
    std::string m_boxId;
    Label *m_title;
};

BoxCard *makeBoxCard(Group group, CardSources &sources, const std::string &boxId, QWidget *parent);
int narrowestCard(Group group);
int cardHeight(Group group, int width);

} // namespace vitrine::ui
