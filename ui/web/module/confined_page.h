// A page in a profile of its own that keeps nothing, and that asks the app before it does anything beyond itself.
#pragma once

#include "ui/web/web_view.h"

#include <QWebEnginePage>

class QEventLoop;

namespace vitrine::ui {

class ConfinedPage : public QWebEnginePage
{
public:
    // The page and its profile live until release().
    static ConfinedPage *make(const WebHost &host);
    // Nothing is asked of the host from now on.
    void release();

protected:
    bool acceptNavigationRequest(const QUrl &url, NavigationType type, bool isMainFrame) override;
    void javaScriptAlert(const QUrl &origin, const QString &text) override;
    bool javaScriptConfirm(const QUrl &origin, const QString &text) override;
    bool javaScriptPrompt(const QUrl &origin, const QString &text, const QString &proposal, QString *result) override;
    void javaScriptConsoleMessage(JavaScriptConsoleMessageLevel level, const QString &message, int line,
                                  const QString &source) override;

private:
    class Filter;

    ConfinedPage(const WebHost &host, QWebEngineProfile *ownProfile);
    void refuseTheRest();
    bool permits(WebAttempt attempt, const QUrl &url) const;
    std::optional<QString> ask(WebQuestion kind, const QString &text, const QString &proposal = {});

    std::optional<WebHost> m_host;
    QEventLoop *m_asking = nullptr;
};

} // namespace vitrine::ui
