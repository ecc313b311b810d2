// The person's answer to a review: their words and attachments, and the two verdicts.
#pragma once

#include <functional>
#include <string>

class QWidget;

namespace vitrine::ui {

class Session;

// `reviewId` names the review that is on the page, and `edit` opens one of the draft's pictures.
QWidget *feedbackPane(Session &session, const std::string &boxId, const std::function<std::string()> &reviewId,
                      const std::function<void(const std::string &item)> &edit, QWidget *parent);

} // namespace vitrine::ui
