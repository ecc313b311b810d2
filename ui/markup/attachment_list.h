// The pictures and recordings of a draft, each of which can be opened or removed.
#pragma once

#include <functional>
#include <string>

class QWidget;

namespace vitrine::ui {

class Session;

// Hidden while there are none, and scrolling beyond `maxRows`. A recording plays in a dialog, and a picture goes to
// `edit`.
QWidget *attachmentList(Session &session, const std::string &boxId, int maxRows,
                        std::function<void(const std::string &item)> edit, QWidget *parent);

} // namespace vitrine::ui
