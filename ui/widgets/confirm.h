// Asks before something that cannot be undone.
#pragma once

#include "ui/widgets/form_dialog.h"

#include <functional>

namespace vitrine::ui {

// Opens a dialog named "confirmDialog" whose red button says `action`. Enter cancels it, so that a stray key destroys
// nothing. `confirmed` is dropped if `parent` goes first.
FormDialog *confirm(const QString &title, const QString &explanation, const QString &action, QWidget *parent,
                    std::function<void()> confirmed);

} // namespace vitrine::ui
