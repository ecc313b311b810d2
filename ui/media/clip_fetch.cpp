#include "ui/media/clip_fetch.h"

#include "protocol/watch_types.h"
#include "ui/session/session.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"

#include <QFileDialog>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QSaveFile>
#include <QStandardPaths>

namespace vitrine::ui {
namespace {

constexpr qint64 bufferBytes = 2 << 20;

int statusOf(const QNetworkReply &reply)
{
    return reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
}

QString goneText()
{
    return Tr::tr("The engine no longer has it. Old pictures and recordings are deleted to save space.");
}

void save(Session &session, const Clip &clip, const QString &path)
{
    auto *file = new QSaveFile(path, &session); // what was at `path` stays until the copy is whole
    const auto finish = [&session, file, path](QString problem) {
        if (problem.isEmpty() && !file->commit())
            problem = file->errorString();
        if (!problem.isEmpty())
            emit session.refused(
                {ErrorCode::Unavailable, Tr::tr("%1 was not saved. %2").arg(path, problem).toStdString()});
        file->deleteLater();
    };
    if (!file->open(QIODevice::WriteOnly))
        return finish(file->errorString());
    QObject::connect(new ClipFetch(session, clip, *file, file), &ClipFetch::finished, file, finish);
}

} // namespace

ClipFetch::ClipFetch(Session &session, Clip clip, QIODevice &target, QObject *parent)
    : QObject(parent)
    , m_session(session)
    , m_clip(std::move(clip))
    , m_target(target)
    , m_network(makeNetworkManager(this))
{
    m_network->setTransferTimeout();
    request();
}

ClipFetch::~ClipFetch()
{
    if (m_reply) {
        m_reply->disconnect(this);
        m_reply->abort();
    }
}

void ClipFetch::request()
{
    const QUrl url = m_clip.file.isEmpty() ? m_session.client().link(m_clip.url) : QUrl::fromLocalFile(m_clip.file);
    m_reply = m_network->get(QNetworkRequest(url));
    m_reply->setReadBufferSize(bufferBytes);
    connect(m_reply, &QNetworkReply::readyRead, this, &ClipFetch::write);
    connect(m_reply, &QNetworkReply::finished, this, &ClipFetch::conclude);
    connect(m_reply, &QNetworkReply::downloadProgress, this, [this](qint64 received, qint64 total) {
        if (total > 0)
            emit progressed(int(received * 100 / total));
    });
}

void ClipFetch::write()
{
    const QByteArray bytes = m_reply->readAll();
    if (statusOf(*m_reply) >= 300 || m_target.write(bytes) == bytes.size())
        return;
    m_writeProblem = m_target.errorString();
    QMetaObject::invokeMethod(m_reply, &QNetworkReply::abort, Qt::QueuedConnection);
}

void ClipFetch::conclude()
{
    if (m_reply->bytesAvailable() > 0)
        write();
    const QNetworkReply *reply = std::exchange(m_reply, nullptr);
    const int status = statusOf(*reply);
    if (status == 403 && !m_clip.stepId.empty() && !std::exchange(m_isRenewed, true))
        return renew();
    if (!m_writeProblem.isEmpty())
        emit finished(m_writeProblem);
    else if (status == 404)
        emit finished(goneText());
    else if (status == 403)
        emit finished(Tr::tr("Its link has expired. Open the page again."));
    else if (status >= 300 || reply->error() != QNetworkReply::NoError)
        emit finished(Tr::tr("It could not be fetched: %1.").arg(plainLine(reply->errorString().toStdString())));
    else
        emit finished({});
}

void ClipFetch::renew()
{
    m_session.client().call(operations::step, {m_clip.boxId, m_clip.stepId}, this,
                            [this](const Result<StepDetail> &step) {
                                if (!step)
                                    return emit finished(errorText(step.error()));
                                for (const Clip &fresh : clipsOf(m_clip.boxId, *step)) {
                                    if (fresh.mediaId == m_clip.mediaId) {
                                        m_clip = fresh;
                                        return request();
                                    }
                                }
                                emit finished(goneText());
                            });
}

void saveClipAs(Session &session, const Clip &clip, QWidget *parent)
{
    static QString folder = QStandardPaths::writableLocation(QStandardPaths::DownloadLocation);
    const QString path = clip.file.isEmpty() ? QUrl(QString::fromStdString(clip.url)).path() : clip.file;
    const QString own = QFileInfo(path).suffix();
    const QString suffix = QStringList{"mp4", "webm", "png", "jpg"}.contains(own) ? own
                           : clip.isRecording                                     ? "mp4"
                                                                                  : "png";

    auto *dialog =
        new QFileDialog(parent->window(), Tr::tr("Save as"), QDir(folder).exists() ? folder : QDir::homePath());
    dialog->setObjectName("saveClipDialog");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    dialog->selectFile((clip.name.isEmpty() ? Tr::tr("Recording") : clip.name) + '.' + suffix);
    QObject::connect(dialog, &QFileDialog::fileSelected, &session, [&session, clip](const QString &chosen) {
        folder = QFileInfo(chosen).path();
        save(session, clip, chosen);
    });
    dialog->open();
}

} // namespace vitrine::ui
