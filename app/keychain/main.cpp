// vitrine-keychain: QtKeychain on behalf of an engine, which has no Qt and may outlive the app.
#include "protocol/channel.h"
#include "protocol/keychain_messages.h"

#include <QCoreApplication>
#include <QEventLoop>
#include <qt6keychain/keychain.h>

#include <sys/prctl.h>

using namespace vitrine;

namespace {

QString service()
{
    return QStringLiteral("Vitrine");
}

// Whether the entry was there.
Result<bool> perform(QKeychain::Job &job, const std::string &key)
{
    job.setKey(QString::fromStdString(key));
    job.setAutoDelete(false);
    job.setInsecureFallback(false);
    QEventLoop waiting;
    QObject::connect(&job, &QKeychain::Job::finished, &waiting, &QEventLoop::quit);
    job.start();
    waiting.exec();
    if (job.error() != QKeychain::NoError && job.error() != QKeychain::EntryNotFound)
        return Error{ErrorCode::Unavailable, job.errorString().toStdString()};
    return job.error() == QKeychain::NoError;
}

Result<keychain::Entries> readEntries(const keychain::Read &request)
{
    keychain::Entries entries;
    for (const std::string &key : request.keys) {
        QKeychain::ReadPasswordJob job(service());
        if (TRY(perform(job, key)) && !job.textData().isEmpty())
            entries.values.emplace_back(key, job.textData().toStdString());
    }
    return entries;
}

// Deleting from a locked keychain does nothing and reports success. Writing asks for its password, or fails, so an
// entry is emptied before it is deleted.
Result<Empty> writeEntry(const keychain::Write &request)
{
    QKeychain::WritePasswordJob writing(service());
    writing.setTextData(QString::fromStdString(request.value.value_or("")));
    if (!TRY(perform(writing, request.key)))
        return Error{ErrorCode::Unavailable, writing.errorString().toStdString()};
    if (!request.value) {
        QKeychain::DeletePasswordJob deleting(service());
        TRY(perform(deleting, request.key));
    }
    return Empty();
}

} // namespace

int main(int argc, char **argv)
{
    prctl(PR_SET_DUMPABLE, 0); // a core dump would hold the values
    const QCoreApplication application(argc, argv);
    EventLoop loop;
    Channel engine(loop, UniqueFd(keychain::controlFd), "the engine");
    engine.onRequest<keychain::Read>([](const auto &request, const auto &done) { done(readEntries(request)); });
    engine.onRequest<keychain::Write>([](const auto &request, const auto &done) { done(writeEntry(request)); });
    engine.onClosed([&loop] { loop.quit(); });
    loop.run();
    return 0;
}
