// What the app and its web module share. The module holds all use of Qt WebEngine, and is loaded on first use.
#pragma once

#include <QList>
#include <QSslCertificate>
#include <QUrl>
#include <QWidget>

#include <functional>
#include <optional>

namespace vitrine::ui {

enum class WebAttempt { Page, Part, PopUp, Download, PeerConnection, Device };
enum class WebQuestion { Alert, Confirm, Prompt };

// The module decides nothing. It asks these, on the UI thread, and never after the view has gone.
struct WebHost
{
    std::function<bool(WebAttempt, const QUrl &)> permits;
    std::function<bool(const QString &host, const QList<QSslCertificate> &chain)> trusts;
    // The page waits for the answer. None means Cancel.
    using Answer = std::function<void(const std::optional<QString> &)>;
    std::function<void(WebQuestion, const QString &text, const QString &proposal, Answer)> ask;
    std::function<void()> changed;
};

class WebView : public QWidget
{
public:
    enum class Step { Back, Forward, Reload };
    enum class State { Loading, Shown, Failed, Crashed };

    using QWidget::QWidget;

    virtual void load(const QUrl &url) = 0;
    virtual QUrl url() const = 0;
    virtual bool canGo(Step step) const = 0;
    virtual void go(Step step) = 0;
    virtual void setZoom(qreal factor) = 0;
    virtual State state() const = 0;
    virtual QString failure() const = 0; // the browser's name for it
};

// The module's one symbol. All of the browser's connections go to the SOCKS server at `gatePort` on 127.0.0.1.
using MakeWebView = WebView *(*)(const WebHost &host, quint16 gatePort, QWidget *parent);
constexpr const char *makeWebViewSymbol = "vitrineMakeWebView";

} // namespace vitrine::ui
