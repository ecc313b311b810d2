#include "ui/welcome/demo_row.h"

#include "core/files.h"
#include "core/process.h"
#include "core/text.h"
#include "ui/session/session.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/welcome/agent_access.h"
#include "ui/widgets/item_list.h"

#include <QProcessEnvironment>
#include <QSocketNotifier>

#include <memory>
#include <sys/mman.h>
#include <unistd.h>

namespace vitrine::ui {
namespace {

// The session has a child of this name while the demo runs.
const char *const watcherName = "runningDemo";

std::vector<std::string> environmentWith(const StringMap &variables)
{
    QProcessEnvironment all = QProcessEnvironment::systemEnvironment();
    for (const char *name : {"VITRINE_URL", "VITRINE_TOKEN", "VITRINE_CA_FILE", "VITRINE_FINGERPRINT"})
        all.remove(name);
    for (const auto &[name, value] : variables)
        all.insert(QString::fromStdString(name), QString::fromStdString(value));
    std::vector<std::string> entries;
    for (const QString &entry : all.toStringList())
        entries.push_back(entry.toStdString());
    return entries;
}

Result<void> startDemo(Session &session)
{
    // Not a pipe, which nobody would read after a quit.
    const auto messages = std::make_shared<UniqueFd>(::memfd_create("demo", MFD_CLOEXEC));
    TRY(checked(messages->get(), "make a file for the demo's messages"));
    const auto child = std::make_shared<Child>(TRY(spawn({{TRY(ownProgram("vitrine")), "demo"},
                                                          {{STDERR_FILENO, messages->get()}},
                                                          environmentWith(AgentAccess::of(session).variables()),
                                                          true})));
    auto *watcher = new QSocketNotifier(child->pidFd.get(), QSocketNotifier::Read, &session);
    watcher->setObjectName(watcherName);
    QObject::connect(watcher, &QSocketNotifier::activated, watcher, [&session, watcher, child, messages] {
        watcher->setEnabled(false);
        watcher->setObjectName({});
        watcher->deleteLater();
        emit AgentAccess::of(session).changed();
        if (child->wait() == 0)
            return;
        const std::string said = readFile(pathOfFd(messages->get())).valueOr({});
        const std::string_view lines = trimmed(said);
        // Its progress comes before the reason.
        const std::size_t reason = lines.rfind("vitrine: ");
        const QString why =
            plainLine(utf8Tail(lines.substr(reason == std::string_view::npos ? 0 : reason + 9), 500), 500);
        emit session.refused({ErrorCode::Internal, Tr::tr("The demo ended early. %1").arg(why).toStdString()});
    });
    return {};
}

} // namespace

QWidget *demoRow(Session &session, const Navigate &navigate, QWidget *parent)
{
    auto *list = new ItemList("demo", parent);
    const auto isRunning = [&session] { return session.findChild<QObject *>(watcherName, Qt::FindDirectChildrenOnly); };
    const auto play = [&session, navigate, isRunning] {
        if (const Result<void> started = isRunning() ? Result<void>() : startDemo(session))
            navigate({Place::Overview});
        else
            emit session.refused(started.error());
    };
    const auto refresh = [&session, list, play, isRunning] {
        const bool canRun = session.state() == Session::State::Connected && !AgentAccess::of(session).needsToken();
        list->setItems({{.key = "shopDemo",
                         .picture = Icon::Play,
                         .tone = Tone::Accent,
                         .title = Tr::tr("A scripted agent fixes a small web shop"),
                         .detail = Tr::tr("Watch it in Chromium for a minute, then review its work."),
                         .actions = {{"runDemo",
                                      isRunning() ? Tr::tr("Watch the demo") : Tr::tr("Run the demo"),
                                      play,
                                      {},
                                      ButtonKind::Plain,
                                      canRun}}}});
    };
    QObject::connect(&AgentAccess::of(session), &AgentAccess::changed, list, refresh);
    refresh();
    return list;
}

} // namespace vitrine::ui
