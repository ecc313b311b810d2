// The web module's entry point: it starts Qt WebEngine, and makes the view.
#include "ui/web/module/confined_page.h"

#include <QLoggingCategory>
#include <QQuickWindow>
#include <QVBoxLayout>
#include <QWebEngineHistory>
#include <QWebEngineLoadingInfo>
#include <QWebEngineProfile>
#include <QWebEngineView>

#include <unistd.h>

namespace vitrine::ui {
namespace {

const char *const flagsVariable = "QTWEBENGINE_CHROMIUM_FLAGS";

// Qt 6.4 logs the format of the shared OpenGL context as it starts, and crashes if there is none.
void silenceContextLog()
{
    static QLoggingCategory::CategoryFilter usual = nullptr;
    usual = QLoggingCategory::installFilter([](QLoggingCategory *category) {
        if (usual)
            usual(category);
        if (qstrcmp(category->categoryName(), "qt.webenginecontext") == 0)
            category->setEnabled(QtInfoMsg, false);
    });
}

void startBrowser(quint16 gatePort)
{
    silenceContextLog();
    // Drawn without OpenGL, the view needs no new window, can be grabbed, and keeps a page from the graphics driver.
    QQuickWindow::setGraphicsApi(QSGRendererInterface::Software);
    QByteArrayList flags{"--disable-gpu",
                         "--proxy-server=socks5://127.0.0.1:" + QByteArray::number(gatePort),
                         "--proxy-bypass-list=<-loopback>",
                         R"(--host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")",
                         "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
                         "--disable-quic",
                         "--log-level=3"};
    if (geteuid() == 0) // Chromium refuses to sandbox itself as root
        flags << "--no-sandbox";
    qunsetenv("QTWEBENGINE_DISABLE_SANDBOX");
    qunsetenv("QTWEBENGINE_REMOTE_DEBUGGING");
    qputenv(flagsVariable, flags.join(' '));
    const QWebEngineProfile first; // which reads them
    qunsetenv(flagsVariable);      // they are not for the person's own browser
}

class EngineView : public WebView
{
public:
    EngineView(const WebHost &host, QWidget *parent)
        : WebView(parent)
        , m_page(ConfinedPage::make(host))
        , m_view(new QWebEngineView(this))
    {
        m_view->setPage(m_page);
        m_view->setContextMenuPolicy(Qt::NoContextMenu);
        setFocusProxy(m_view);
        auto *all = new QVBoxLayout(this);
        all->setContentsMargins({});
        all->addWidget(m_view);

        const auto enter = [this, changed = host.changed](State state) {
            m_state = state;
            m_page->setZoomFactor(m_zoom);               // a new page forgets it
            if (QWidget *content = m_view->focusProxy()) // which comes and goes with the page's process
                content->setAccessibleName(accessibleName());
            changed();
        };
        connect(m_page, &QWebEnginePage::urlChanged, this, [this, enter] { enter(m_state); });
        connect(m_page, &QWebEnginePage::renderProcessTerminated, this, [enter] { enter(State::Crashed); });
        connect(m_page, &QWebEnginePage::loadingChanged, this, [this, enter](const QWebEngineLoadingInfo &load) {
            // A page that the server sent with an error's status is still the box's page.
            const bool failed = load.status() == QWebEngineLoadingInfo::LoadFailedStatus
                                && load.errorDomain() != QWebEngineLoadingInfo::HttpStatusCodeDomain
                                && load.errorDomain() != QWebEngineLoadingInfo::InternalErrorDomain;
            m_failure = load.errorString();
            if (load.status() == QWebEngineLoadingInfo::LoadStartedStatus)
                enter(State::Loading);
            else if (m_state != State::Crashed)
                enter(failed ? State::Failed : State::Shown);
        });
    }

    ~EngineView() override
    {
        m_page->disconnect(this);
        delete m_view;
        m_page->release();
    }

    void load(const QUrl &url) override { m_page->load(url); }
    QUrl url() const override { return m_page->url(); }
    State state() const override { return m_state; }
    QString failure() const override { return m_failure; }

    bool canGo(Step step) const override
    {
        return step == Step::Reload
               || (step == Step::Back ? m_page->history()->canGoBack() : m_page->history()->canGoForward());
    }

    void go(Step step) override
    {
        m_page->triggerAction(step == Step::Back      ? QWebEnginePage::Back
                              : step == Step::Forward ? QWebEnginePage::Forward
                                                      : QWebEnginePage::Reload);
    }

    void setZoom(qreal factor) override
    {
        m_zoom = factor;
        m_page->setZoomFactor(factor);
    }

private:
    ConfinedPage *m_page;
    QWebEngineView *m_view;
    State m_state = State::Loading;
    QString m_failure;
    qreal m_zoom = 1;
};

} // namespace

extern "C" Q_DECL_EXPORT WebView *vitrineMakeWebView(const WebHost &host, quint16 gatePort, QWidget *parent)
{
    if (static bool hasStarted = false; !std::exchange(hasStarted, true))
        startBrowser(gatePort);
    return new EngineView(host, parent);
}

} // namespace vitrine::ui
