// Where the person tries what an agent has made, and answers it.
#pragma once

#include "ui/box/box_frame.h"

class QPlainTextEdit;
class QPushButton;

namespace vitrine {
enum class Verdict;
}

namespace vitrine::ui {

class ReviewPage : public BoxFrame
{
public:
    ReviewPage(Session &session, const std::string &boxId, const Navigate &navigate, QWidget *parent);

private:
    QWidget *findingsCard();
    QWidget *side();
    QString &draft() const;
    void updateButtons();
    void answer(Verdict verdict);

    std::string m_reviewId; // the one whose text is on the page
    QPlainTextEdit *m_feedback = nullptr;
    QPushButton *m_requestChanges = nullptr;
    QPushButton *m_approve = nullptr;
    bool m_sending = false;
};

} // namespace vitrine::ui
