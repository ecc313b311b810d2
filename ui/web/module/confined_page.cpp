#include "ui/web/module/confined_page.h"

#include <QCoreApplication>
#include <QEventLoop>
#include <QPointer>
#include <QWebEngineCertificateError>
#include <QWebEngineDownloadRequest>
#include <QWebEngineNewWindowRequest>
#include <QWebEngineProfile>
#include <QWebEngineScript>
#include <QWebEngineScriptCollection>
#include <QWebEngineSettings>
#include <QWebEngineUrlRequestInterceptor>

#include <memory>

namespace vitrine::ui {
namespace {

const char *const peerConnectionNotice = "Vitrine blocked WebRTC.";

// This only tells the person. A page can get round it, and then meets the browser's flags and the gate.
QWebEngineScript peerConnectionWatch()
{
    QWebEngineScript script;
    script.setInjectionPoint(QWebEngineScript::DocumentCreation);
    script.setWorldId(QWebEngineScript::MainWorld);
    script.setRunsOnSubFrames(true);
    script.setSourceCode(QString(R"(
        window.RTCPeerConnection = window.webkitRTCPeerConnection = (warn => function () {
            warn("%1");
            throw new DOMException("%1", "NotAllowedError");
        })(console.warn.bind(console));)")
                             .arg(peerConnectionNotice));
    return script;
}

} // namespace

// It sees every request of the profile: those of workers, WebSockets and each hop of a redirect too.
class ConfinedPage::Filter : public QWebEngineUrlRequestInterceptor
{
public:
    explicit Filter(ConfinedPage *page)
        : QWebEngineUrlRequestInterceptor(page->profile())
        , m_page(page)
    {}

    void interceptRequest(QWebEngineUrlRequestInfo &request) override
    {
        const bool isPage = request.resourceType() == QWebEngineUrlRequestInfo::ResourceTypeMainFrame;
        if (!m_page || !m_page->permits(isPage ? WebAttempt::Page : WebAttempt::Part, request.requestUrl()))
            request.block(true);
    }

private:
    QPointer<ConfinedPage> m_page;
};

ConfinedPage *ConfinedPage::make(const WebHost &host)
{
    auto *profile = new QWebEngineProfile(QCoreApplication::instance()); // off the record, as it has no name
    auto *page = new ConfinedPage(host, profile);
    connect(page, &QObject::destroyed, profile, &QObject::deleteLater);
    return page;
}

ConfinedPage::ConfinedPage(const WebHost &host, QWebEngineProfile *ownProfile)
    : QWebEnginePage(ownProfile)
    , m_host(host)
{
    ownProfile->setUrlRequestInterceptor(new Filter(this));
    ownProfile->setHttpCacheType(QWebEngineProfile::NoCache);
    for (const auto feature : {QWebEngineSettings::PluginsEnabled, QWebEngineSettings::PdfViewerEnabled,
                               QWebEngineSettings::WebGLEnabled, QWebEngineSettings::DnsPrefetchEnabled,
                               QWebEngineSettings::FocusOnNavigationEnabled, QWebEngineSettings::AutoLoadIconsForPage,
                               QWebEngineSettings::ErrorPageEnabled, QWebEngineSettings::NavigateOnDropEnabled})
        settings()->setAttribute(feature, false);
    // Only so that a click on such a link comes to acceptNavigationRequest(), which refuses it aloud.
    settings()->setUnknownUrlSchemePolicy(QWebEngineSettings::AllowUnknownUrlSchemesFromUserInteraction);
    scripts().insert(peerConnectionWatch());
    refuseTheRest();
}

void ConfinedPage::refuseTheRest()
{
    // A download that nobody accepts does not begin.
    connect(profile(), &QWebEngineProfile::downloadRequested, this,
            [this](QWebEngineDownloadRequest *download) { permits(WebAttempt::Download, download->url()); });
    connect(this, &QWebEnginePage::newWindowRequested, this, [this](const QWebEngineNewWindowRequest &request) {
        // A link to another of its own pages opens in place, since there is one view.
        const QUrl wanted = request.isUserInitiated() ? request.requestedUrl() : QUrl();
        if (permits(WebAttempt::PopUp, wanted))
            QMetaObject::invokeMethod(
                this, [this, wanted] { load(wanted); }, Qt::QueuedConnection);
    });
#if QT_VERSION >= QT_VERSION_CHECK(6, 8, 0)
    connect(this, &QWebEnginePage::permissionRequested, this, [this](const QWebEnginePermission &permission) {
        permits(WebAttempt::Device, permission.origin());
        permission.deny();
    });
#else
    connect(this, &QWebEnginePage::featurePermissionRequested, this, [this](const QUrl &origin, Feature feature) {
        permits(WebAttempt::Device, origin);
        setFeaturePermission(origin, feature, PermissionDeniedByUser);
    });
#endif
    connect(this, &QWebEnginePage::certificateError, this, [this](QWebEngineCertificateError error) {
        if (m_host && m_host->trusts(error.url().host(), error.certificateChain()))
            error.acceptCertificate();
        else
            error.rejectCertificate();
    });
}

void ConfinedPage::release()
{
    m_host.reset();
    if (m_asking) // the browser is on the stack, and ask() finishes this
        return m_asking->quit();
    const std::unique_ptr<QWebEngineProfile> ownProfile(profile()); // it must outlive the page
    delete this;
}

bool ConfinedPage::permits(WebAttempt attempt, const QUrl &url) const
{
    return m_host && m_host->permits(attempt, url);
}

bool ConfinedPage::acceptNavigationRequest(const QUrl &url, NavigationType, bool isMainFrame)
{
    // What a browser cannot show, Qt hands to another program. So a frame is judged as a page, unless it is inline.
    const bool isInline = !isMainFrame && (url.scheme() == "about" || url.scheme() == "data" || url.scheme() == "blob");
    return isInline || permits(WebAttempt::Page, url);
}

// Qt wants the answer as a return value, so the app runs on in here until there is one.
std::optional<QString> ConfinedPage::ask(WebQuestion kind, const QString &text, const QString &proposal)
{
    if (!m_host || m_asking)
        return std::nullopt;
    std::optional<QString> answer;
    QEventLoop loop;
    m_asking = &loop;
    m_host->ask(kind, text, proposal, [&answer, waiting = QPointer(&loop)](const std::optional<QString> &given) {
        if (waiting) {
            answer = given;
            waiting->quit();
        }
    });
    loop.exec();
    m_asking = nullptr;
    if (!m_host)
        deleteLater();
    return answer;
}

void ConfinedPage::javaScriptAlert(const QUrl &, const QString &text)
{
    ask(WebQuestion::Alert, text);
}

bool ConfinedPage::javaScriptConfirm(const QUrl &, const QString &text)
{
    return ask(WebQuestion::Confirm, text).has_value();
}

bool ConfinedPage::javaScriptPrompt(const QUrl &, const QString &text, const QString &proposal, QString *result)
{
    const std::optional<QString> answer = ask(WebQuestion::Prompt, text, proposal);
    *result = answer.value_or(QString());
    return answer.has_value();
}

// Nothing of the page's goes to the app's terminal.
void ConfinedPage::javaScriptConsoleMessage(JavaScriptConsoleMessageLevel, const QString &message, int, const QString &)
{
    if (message == peerConnectionNotice)
        permits(WebAttempt::PeerConnection, {});
}

} // namespace vitrine::ui
