#include "ui/web/web_module.h"

#include "ui/session/background.h"
#include "ui/text/tr.h"

#include <QCoreApplication>
#include <QFile>
#include <QLibrary>

#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

namespace vitrine::ui {
namespace {

// Chromium ends the whole app if it cannot make its sandbox. It makes none for root.
bool canSandbox()
{
    if (geteuid() == 0)
        return true;
    const pid_t probe = fork();
    if (probe == 0)
        _exit(unshare(CLONE_NEWUSER) == 0 && unshare(CLONE_NEWPID | CLONE_NEWNET) == 0 ? 0 : 1);
    int status = 1;
    return probe > 0 && waitpid(probe, &status, 0) == probe && status == 0;
}

// Loaded this late, Qt WebEngine advises on setting OpenGL up, which the view does not use.
void dropOpenGlAdvice()
{
    static const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext &context, const QString &message) {
            if (!message.startsWith("Qt WebEngine seems to be initialized from a plugin")
                && !message.startsWith("No suitable graphics backend found"))
                usual(type, context, message);
        });
}

Result<MakeWebView> load(const QString &programFolder)
{
    const auto failure = [](const QString &sentence) { return Error{ErrorCode::Unavailable, sentence.toStdString()}; };
    if (!canSandbox())
        return failure(Tr::tr("This computer forbids the user namespaces that the web view's sandbox needs."));
    // A build tree has it beside the program, and an installation with the helper programs.
    for (const char *relative : {"/vitrine-web.so", "/../libexec/vitrine/vitrine-web.so"}) {
        if (!QFile::exists(programFolder + relative))
            continue;
        QLibrary module(programFolder + relative);
        if (const QFunctionPointer make = module.resolve(makeWebViewSymbol))
            return reinterpret_cast<MakeWebView>(make);
        return failure(Tr::tr("Qt WebEngine cannot be loaded. %1").arg(module.errorString()));
    }
    return failure(Tr::tr("vitrine-web.so is missing from %1. Build or install Vitrine again.").arg(programFolder));
}

} // namespace

void loadWebModule(QObject *context, Done<MakeWebView> done)
{
    dropOpenGlAdvice();
    inBackground<MakeWebView>(
        context, [folder = QCoreApplication::applicationDirPath()] { return load(folder); }, std::move(done));
}

} // namespace vitrine::ui
