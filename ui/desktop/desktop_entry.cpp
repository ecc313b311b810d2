#include "ui/desktop/desktop_entry.h"

#include "client/connect/agent_clients.h"
#include "core/files.h"
#include "core/process.h"
#include "ui/text/tr.h"

#include <QFile>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

namespace vitrine::ui {
namespace {

const QString entryFile = QString(desktopEntryName) + ".desktop";
const QString iconFile = QString(desktopEntryName) + ".svg";

std::string entryPath()
{
    return (QStandardPaths::writableLocation(QStandardPaths::ApplicationsLocation) + '/' + entryFile).toStdString();
}

std::string iconPath()
{
    const QString data = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation);
    return (data + "/icons/hicolor/scalable/apps/" + iconFile).toStdString();
}

QByteArray resource(const QString &name)
{
    QFile file(":/icons/" + name);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

// Quoted as an argument, and then escaped as a value of the file.
QString execWord(const std::string &word)
{
    static const QRegularExpression harmless(QRegularExpression::anchoredPattern("[\\w/=.+-]+"));
    static const QRegularExpression special("([\"`$\\\\])");
    QString text = QString::fromStdString(word);
    if (harmless.match(text).hasMatch())
        return text; // xdg-open does not understand quotes
    return '"' + text.replace(special, "\\\\1").replace('\\', "\\\\").replace('\n', "\\n").replace('%', "%%") + '"';
}

Result<void> save(const std::string &path, const QByteArray &content)
{
    TRY(makeFolders(parentOf(path), 0755));
    return writeAtomically(path, content.toStdString(), 0644);
}

} // namespace

bool hasDesktopEntry()
{
    return exists(entryPath());
}

Result<void> addDesktopEntry()
{
    QStringList words;
    for (const auto &[name, value] : variablesFor(TRY(DataFolder::fromEnvironment())))
        words << execWord(name + '=' + value);
    if (!words.isEmpty())
        words.prepend("env");
    words << execWord(TRY(ownProgram(desktopEntryName)));
    QByteArray entry = resource(entryFile);
    entry.replace("Exec=" + QByteArray(desktopEntryName), "Exec=" + words.join(' ').toUtf8());
    TRY(save(iconPath(), resource("vitrine.svg")));
    TRY(save(entryPath(), entry));
    // It writes to the folder of configurations, but does not make it.
    TRY(makeFolders(QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation).toStdString()));
    if (!QProcess::startDetached("xdg-mime", {"default", entryFile, "x-scheme-handler/vitrine"})) {
        return Error{ErrorCode::Unavailable,
                     Tr::tr("The entry was added, but links will not open without xdg-mime. Install xdg-utils, and add "
                            "it again.")
                         .toStdString()};
    }
    return {};
}

Result<void> removeDesktopEntry()
{
    TRY(removeTree(entryPath()));
    return removeTree(iconPath());
}

} // namespace vitrine::ui
