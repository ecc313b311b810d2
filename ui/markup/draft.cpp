#include "ui/markup/draft.h"

#include "core/files.h"
#include "ui/session/session.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"

#include <QBuffer>
#include <QDateTime>
#include <QPointer>
#include <QUrl>
#include <QUuid>

#include <algorithm>

namespace vitrine::ui {
namespace {

const char *const indexName = "draft.json";
constexpr int keptDays = 30;

QString draftsFolder()
{
    const QString state = qEnvironmentVariable("XDG_STATE_HOME");
    return (state.startsWith('/') ? state : QDir::homePath() + "/.local/state") + "/vitrine/drafts";
}

// An id comes from an engine, which may be another machine's.
QString folderName(const std::string &boxId)
{
    return QUrl::toPercentEncoding(QString::fromStdString(boxId).left(60), {}, ".");
}

std::string local(const QString &path)
{
    return QFile::encodeName(path).toStdString();
}

// Those of boxes that are long gone.
void removeOldDrafts(const QString &except)
{
    for (const QFileInfo &folder :
         QDir(draftsFolder()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks)) {
        if (folder.fileName() != except && folder.lastModified().daysTo(QDateTime::currentDateTime()) > keptDays)
            QDir(folder.filePath()).removeRecursively();
    }
}

} // namespace

void DraftItem::describe(Fields &f)
{
    f.add("name", name);
    f.add("kind", kind);
    f.add("marks", marks);
    f.add("seconds", seconds);
    f.add("hasVoice", hasVoice);
}

void Draft::Content::describe(Fields &f)
{
    f.add("message", message);
    f.add("items", items);
}

Draft &Draft::of(Session &session, const std::string &boxId)
{
    auto *known = session.findChild<Draft *>(QString::fromStdString(boxId), Qt::FindDirectChildrenOnly);
    return known ? *known : *new Draft(boxId, &session);
}

Draft::Draft(const std::string &boxId, QObject *parent)
    : QObject(parent)
    , m_folder(draftsFolder() + '/' + folderName(boxId))
{
    setObjectName(QString::fromStdString(boxId));
    m_disk.setMaxThreadCount(1);
    m_saveSoon.setSingleShot(true);
    m_saveSoon.setInterval(300ms);
    connect(&m_saveSoon, &QTimer::timeout, this, &Draft::save);
    load();
    if (static bool hasSwept = false; !std::exchange(hasSwept, true))
        m_disk.start([own = m_folder.dirName()] { removeOldDrafts(own); });
}

Draft::~Draft()
{
    if (m_saveSoon.isActive())
        save();
}

void Draft::load()
{
    const Result<std::string> text = readFile(local(m_folder.filePath(indexName)));
    if (!text)
        return;
    m_content = fromJsonText<Content>(*text).valueOr({});
    std::erase_if(m_content.items, [this](const DraftItem &item) {
        const QFileInfo file(item.kind == AttachmentKind::Picture ? frameFile(item.name) : videoFile(item.name));
        return QUuid::fromString(QString::fromStdString(item.name)).isNull() || item.name.find('/') != std::string::npos
               || file.size() == 0;
    });
}

const DraftItem *Draft::find(const std::string &name) const
{
    const auto found =
        std::find_if(items().begin(), items().end(), [&](const DraftItem &item) { return item.name == name; });
    return found == items().end() ? nullptr : &*found;
}

void Draft::setMessage(const QString &message)
{
    std::string text = QString(message).remove(QChar(0)).toStdString();
    if (text == m_content.message)
        return;
    m_content.message = std::move(text);
    noteChange(false);
}

std::string Draft::add(DraftItem item, const QImage &frame)
{
    item.name = QUuid::createUuid().toString(QUuid::WithoutBraces).toStdString();
    write([frame, file = local(frameFile(item.name))]() -> Result<void> {
        QBuffer png;
        frame.save(&png, "PNG");
        TRY(makeFolders(parentOf(file)));
        return writeAtomically(file, png.data().toStdString());
    });
    m_content.items.push_back(item);
    noteChange(true);
    return item.name;
}

void Draft::replace(const DraftItem &item)
{
    std::replace_if(
        m_content.items.begin(), m_content.items.end(), [&](const DraftItem &old) { return old.name == item.name; },
        item);
    noteChange(true);
}

void Draft::remove(const std::string &name)
{
    m_disk.start([files = QStringList{frameFile(name), videoFile(name)}] {
        for (const QString &file : files)
            QFile::remove(file);
    });
    std::erase_if(m_content.items, [gone = name](const DraftItem &item) { return item.name == gone; });
    noteChange(true);
}

void Draft::clear()
{
    m_content.message.clear();
    while (!items().empty())
        remove(items().back().name);
    noteChange(true);
    save(); // at once, or a crash would offer what has been sent a second time
}

QString Draft::frameFile(const std::string &name) const
{
    return m_folder.filePath(QString::fromStdString(name) + ".png");
}

QString Draft::videoFile(const std::string &name) const
{
    return m_folder.filePath(QString::fromStdString(name) + ".mp4");
}

void Draft::withFrame(const std::string &name, QObject *context, std::function<Afterwards(const QImage &)> work)
{
    m_disk.start([this, file = frameFile(name), alive = QPointer(context), work = std::move(work)] {
        QMetaObject::invokeMethod(this, [alive, afterwards = work(QImage(file, "PNG"))] {
            if (alive)
                afterwards();
        });
    });
}

void Draft::setUnfinished(const std::string &name, bool unfinished)
{
    if (unfinished)
        m_unfinished.insert(QString::fromStdString(name));
    else
        m_unfinished.remove(QString::fromStdString(name));
    emit itemsChanged();
    emit changed();
}

void Draft::setSending(bool sending)
{
    if (sending)
        emit aboutToSend();
    m_isSending = sending;
    emit changed();
}

void Draft::noteChange(bool ofItems)
{
    if (!m_saveSoon.isActive())
        m_saveSoon.start();
    if (ofItems)
        emit itemsChanged();
    emit changed();
}

void Draft::save()
{
    m_saveSoon.stop();
    write([file = local(m_folder.filePath(indexName)), content = m_content]() -> Result<void> {
        if (content.message.empty() && content.items.empty()) {
            TRY(removeTree(file));
            rmdir(parentOf(file).c_str()); // which leaves a recording that has begun since
            return {};
        }
        TRY(makeFolders(parentOf(file)));
        return writeAtomically(file, toJson(content).dump());
    });
}

void Draft::write(std::function<Result<void>()> work)
{
    m_disk.start([this, work = std::move(work)] {
        QMetaObject::invokeMethod(this, [this, written = work()] {
            const QString problem =
                written ? QString() : Tr::tr("Your draft could not be saved. %1").arg(errorText(written.error()));
            if (std::exchange(m_problem, problem) != problem)
                emit changed();
        });
    });
}

} // namespace vitrine::ui
