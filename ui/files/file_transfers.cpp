#include "ui/files/file_transfers.h"

#include "client/client.h"
#include "core/files.h"
#include "tree/entries.h"
#include "ui/files/names.h"
#include "ui/session/session.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"

#include <QDir>
#include <QFile>
#include <QThread>

#include <algorithm>
#include <sys/eventfd.h>
#include <utility>

namespace vitrine::ui {

FileTransfers &FileTransfers::of(Session &session, const std::string &boxId)
{
    const QString name = QString::fromStdString(boxId);
    auto *found = session.findChild<FileTransfers *>(name, Qt::FindDirectChildrenOnly);
    return found ? *found : *new FileTransfers(session, boxId);
}

FileTransfers::FileTransfers(Session &session, std::string boxId)
    : QObject(&session)
    , m_session(session)
    , m_boxId(std::move(boxId))
{
    setObjectName(QString::fromStdString(m_boxId));
}

FileTransfers::~FileTransfers()
{
    cancel();
    if (m_thread)
        m_thread->wait();
}

void FileTransfers::upload(const QStringList &localPaths, const std::string &folder, OnClash onClash)
{
    for (const QString &path : localPaths)
        m_queue.push_back({true, QFile::encodeName(QDir::cleanPath(path)).toStdString(), folder, onClash});
    startNext();
}

void FileTransfers::download(const std::vector<std::string> &paths, const QString &localFolder)
{
    for (const std::string &path : paths)
        m_queue.push_back({false, path, QFile::encodeName(localFolder).toStdString()});
    startNext();
}

void FileTransfers::cancel()
{
    m_queue.clear();
    if (!m_thread)
        return;
    m_isCancelled = true;
    ::eventfd_write(m_interrupt.get(), 1);
}

void FileTransfers::dismiss()
{
    if (m_thread || std::exchange(m_status, {}).kind == Status::Idle)
        return;
    emit changed();
}

void FileTransfers::startNext()
{
    if (m_thread || m_queue.empty())
        return;
    const TransferItem item = std::move(m_queue.front());
    m_queue.pop_front();
    if (m_session.inventory().find(m_boxId)) // else the person has turned to another engine
        m_endpoint = m_session.client().endpoint();
    m_interrupt.reset(::eventfd(0, EFD_CLOEXEC));
    const QString name = shownName(lastNameOf(item.path));
    m_status = {Status::Running, (item.isUpload ? Tr::tr("Uploading “%1”…") : Tr::tr("Downloading “%1”…")).arg(name)};
    emit changed();

    m_thread.reset(QThread::create([this, item, endpoint = m_endpoint, interrupt = m_interrupt.get()] {
        int shown = 0;
        const TransferProgress progress = [this, &shown](std::int64_t done, std::int64_t total) {
            const int percent = int(std::clamp(100.0 * double(done) / double(qMax<qint64>(1, total)), 0.0, 100.0));
            if (std::exchange(shown, percent) == percent)
                return;
            QMetaObject::invokeMethod(this, [this, percent] {
                m_status.percent = percent;
                emit changed();
            });
        };
        Result<Client> client = Client::of(endpoint, interrupt);
        const Result<Transferred> outcome = client ? transfer(*client, m_boxId, item, progress) : client.error();
        QMetaObject::invokeMethod(this, [this, item, outcome] { finish(item, outcome); });
    }));
    m_thread->start();
}

void FileTransfers::finish(const TransferItem &item, const Result<Transferred> &outcome)
{
    m_thread->wait();
    m_thread.reset();
    m_interrupt.reset();
    if (outcome) {
        m_arrived.push_back(outcome->path);
        m_skipped.add(outcome->skipped);
    } else if (!m_isCancelled) {
        m_failures << (item.isUpload ? Tr::tr("“%1” was not uploaded. %2") : Tr::tr("“%1” was not downloaded. %2"))
                          .arg(shownName(lastNameOf(item.path)), errorText(outcome.error()));
    }
    if (!m_queue.empty()) {
        m_isCancelled = false;
        return startNext();
    }
    m_status = summary(item);
    m_arrived.clear();
    m_skipped = {};
    m_failures.clear();
    m_isCancelled = false;
    emit changed();
    emit finished();
}

FileTransfers::Status FileTransfers::summary(const TransferItem &last) const
{
    const QString localFolder = last.isUpload || m_arrived.empty() ? QString() : QFile::decodeName(last.folder.c_str());
    if (m_failures.size() > 1)
        return {Status::Failed, Tr::tr("%n transfer(s) failed. %1", nullptr, int(m_failures.size())).arg(m_failures[0]),
                0, localFolder};
    if (!m_failures.isEmpty())
        return {Status::Failed, m_failures[0], 0, localFolder};
    if (m_isCancelled)
        return {Status::DoneInPart, Tr::tr("Cancelled. The files that had arrived are whole, and were kept."), 0,
                localFolder};

    const int count = int(m_arrived.size());
    const QString text =
        count == 1 ? (last.isUpload ? Tr::tr("Uploaded to %1") : Tr::tr("Saved as %1")).arg(shownName(m_arrived[0]))
                   : (last.isUpload ? Tr::tr("Uploaded %n item(s) to %1", nullptr, count)
                                    : Tr::tr("Saved %n item(s) in %1", nullptr, count))
                         .arg(shownName(last.folder));
    if (m_skipped.first.empty())
        return {Status::Done, text, 0, localFolder};
    const SkippedPath &example = m_skipped.first[0];
    return {Status::DoneInPart,
            dotted({text, Tr::tr("%n left out, such as “%1”: %2.", nullptr, int(m_skipped.total))
                              .arg(plainLine(example.path), plainLine(example.reason))}),
            0, localFolder};
}

} // namespace vitrine::ui
