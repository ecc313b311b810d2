// The person's uploads to one box and downloads from it, one after another. They belong to the session, so they go on
// when the page is left.
#pragma once

#include "client/endpoint.h"
#include "core/unique_fd.h"
#include "ui/files/transfer_work.h"

#include <QObject>
#include <QStringList>

#include <deque>
#include <memory>
#include <vector>

class QThread;

namespace vitrine::ui {

class Session;

class FileTransfers : public QObject
{
    Q_OBJECT

public:
    struct Status
    {
        enum Kind { Idle, Running, Done, DoneInPart, Failed };
        Kind kind = Idle;
        QString text;
        int percent = 0;
        QString localFolder; // where a download has arrived
    };

    static FileTransfers &of(Session &session, const std::string &boxId);
    // Cancels what is under way.
    ~FileTransfers() override;

    void upload(const QStringList &localPaths, const std::string &folder, OnClash onClash);
    void download(const std::vector<std::string> &paths, const QString &localFolder);
    void cancel();
    // Forgets how the last ones went.
    void dismiss();
    const Status &status() const { return m_status; }

signals:
    void changed();
    // All that was asked for has ended, in whichever way.
    void finished();

private:
    FileTransfers(Session &session, std::string boxId);
    void startNext();
    void finish(const TransferItem &item, const Result<Transferred> &outcome);
    Status summary(const TransferItem &last) const;

    Session &m_session;
    std::string m_boxId;
    Endpoint m_endpoint; // of the engine that has the box
    std::deque<TransferItem> m_queue;
    std::unique_ptr<QThread> m_thread;
    UniqueFd m_interrupt;
    Status m_status;

    // Since the queue was last empty.
    std::vector<std::string> m_arrived;
    SkipList m_skipped;
    QStringList m_failures;
    bool m_isCancelled = false;
};

} // namespace vitrine::ui
