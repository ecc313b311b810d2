#include "single_instance.h"

#include "client/endpoint.h"
#include "core/files.h"
#include "core/log.h"
#include "ui/desktop/links.h"
#include "ui/text/tr.h"

#include <QCryptographicHash>
#include <QDeadlineTimer>
#include <QLocalServer>
#include <QLocalSocket>
#include <QThread>

#include <cerrno>
#include <sys/file.h>

namespace vitrine {
namespace {

constexpr int patienceMs = 30'000;
constexpr qint64 maxMessageBytes = 64 << 10;

// One line: the link and the token, each percent-encoded, with a space between them.
void answer(QLocalSocket *peer, const SingleInstance::Handler &handle)
{
    if (!peer->canReadLine()) {
        if (peer->bytesAvailable() >= maxMessageBytes)
            peer->abort();
        return;
    }
    const QList<QByteArray> words = peer->readLine().chopped(1).split(' ');
    handle(QByteArray::fromPercentEncoding(words.value(0)), QByteArray::fromPercentEncoding(words.value(1)));
    peer->write("\n");
    peer->disconnectFromServer();
}

} // namespace

Result<void> SingleInstance::openLock()
{
    const DataFolder folder = TRY(DataFolder::fromEnvironment());
    TRY(folder.create());
    m_name = "desktop";
    // An app that is pointed at another engine has nothing to do with the one on this folder's.
    if (const std::optional<Endpoint> named = endpointFromEnvironment()) {
        const QByteArray hash =
            QCryptographicHash::hash(QByteArray::fromStdString(named->url), QCryptographicHash::Sha256);
        m_name += '-' + hash.toHex().left(16).toStdString();
    }
    m_folder = TRY(openFile(parentOf(folder.engineLock()), O_PATH | O_DIRECTORY));
    m_lock = TRY(openFile(m_name + ".lock", O_RDWR | O_CREAT, 0600, m_folder.get()));
    return {};
}

QString SingleInstance::socketPath() const
{
    return QString::fromStdString(pathOfFd(m_folder.get()) + '/' + m_name + ".sock");
}

bool SingleInstance::handOver(const QString &link, const QDeadlineTimer &deadline) const
{
    QLocalSocket first;
    first.connectToServer(socketPath());
    if (!first.waitForConnected(int(deadline.remainingTime())))
        return false;
    first.write(link.left(ui::maxLinkLength + 1).toUtf8().toPercentEncoding() + ' '
                + qgetenv("XDG_ACTIVATION_TOKEN").left(1000).toPercentEncoding() + '\n');
    return first.waitForReadyRead(int(deadline.remainingTime()));
}

Result<SingleInstance::Outcome> SingleInstance::claim(const QString &link)
{
    if (!openLock())
        return Outcome::First;
    for (const QDeadlineTimer deadline(patienceMs); !deadline.hasExpired(); QThread::msleep(20)) {
        m_isLocked = ::flock(m_lock.get(), LOCK_EX | LOCK_NB) == 0;
        if (m_isLocked || errno != EWOULDBLOCK)
            return Outcome::First;
        if (handOver(link, deadline))
            return Outcome::HandedOver;
    }
    return Error{ErrorCode::Conflict,
                 ui::Tr::tr("Vitrine is already open for this data folder, but does not answer.").toStdString(),
                 ui::Tr::tr("End that vitrine-desktop and try again. Its boxes keep running.").toStdString()};
}

void SingleInstance::serve(QObject *owner, const Handler &handle) const
{
    if (!m_isLocked)
        return;
    auto *server = new QLocalServer(owner);
    QLocalServer::removeServer(socketPath()); // left by one that was killed
    if (!server->listen(socketPath()))
        logLine("Cannot listen for links: " + server->errorString().toStdString());
    QObject::connect(server, &QLocalServer::newConnection, server, [server, handle] {
        while (QLocalSocket *peer = server->nextPendingConnection()) {
            peer->setReadBufferSize(maxMessageBytes);
            QObject::connect(peer, &QLocalSocket::disconnected, peer, &QObject::deleteLater);
            QObject::connect(peer, &QLocalSocket::readyRead, peer, [peer, handle] { answer(peer, handle); });
        }
    });
}

} // namespace vitrine
