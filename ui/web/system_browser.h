// Hands a box's page to the person's own browser.
#pragma once

class QUrl;

namespace vitrine::ui {

class Session;

// The person is told if that fails. Only http and https go out, as any other scheme could start a program.
void openInBrowser(Session &session, const QUrl &url);

} // namespace vitrine::ui
