// Where the person tries what an agent has made, and answers it.
#pragma once

#include "ui/box/box_frame.h"
#include "ui/review/findings.h"

namespace vitrine::ui {

class StateView;
class Workbench;

class ReviewPage : public BoxFrame
{
public:
    ReviewPage(Session &session, const std::string &boxId, const Navigate &navigate, QWidget *parent);

private:
    void addTabs();
    void loadCard();
    void showCard(const ReviewCard &card);
    void showSubject();
    void showNetwork(const NetworkSummary &summary);
    void showEvidence();
    void openEvidence(Finding::Topic topic);

    std::string m_reviewId; // the one whose text is on the page
    std::optional<ReviewCard> m_card;
    std::optional<NetworkSummary> m_network;
    std::vector<Finding> m_findings;
    QWidget *m_control = nullptr;
    QWidget *m_stage = nullptr;
    QWidget *m_findingsHolder = nullptr;
    StateView *m_state = nullptr;
    Workbench *m_workbench = nullptr;
};

} // namespace vitrine::ui
