// Quitting, which first asks if it would cut something of the person's short.
#pragma once

class QWidget;

namespace vitrine::ui {

class Session;

// Whether files or feedback are still on their way, in any box.
bool isStillSending(const Session &session);
// Quits, or if something is still on its way, opens a dialog named "quitDialog" over `window`.
void quitOrAsk(const Session &session, QWidget *window);

} // namespace vitrine::ui
