// Follows one command in a box. It hands the output over a little at a time, so that a flood never holds up the UI
// thread, and after a lost connection it goes on from the byte that it had reached.
#pragma once

#include "protocol/procs_types.h"

#include <QObject>
#include <QTimer>

#include <memory>
#include <string_view>

namespace vitrine::ui {

class EngineClient;
class JobSocket;

class JobLink : public QObject
{
    Q_OBJECT

public:
    JobLink(const EngineClient &client, StreamRequest request);
    ~JobLink() override;

    // It had a connection, or tried for one, and has none.
    bool isLost() const { return m_isLost; }
    // Both are dropped while the connection is lost: keys that arrive late do harm.
    void write(const QByteArray &input);
    void send(const StreamControl &control);

signals:
    void output(std::string_view bytes);
    // The command has ended, after all of its output, or it cannot be followed. Nothing comes after this.
    void ended(const vitrine::Result<vitrine::ExecResult> &end);
    void connectionChanged();

private:
    void open();
    void drain();
    void takeText(const std::string &text);
    void setLost(bool lost);

    const EngineClient &m_client;
    StreamRequest m_request;
    std::unique_ptr<JobSocket> m_socket;
    std::string m_piece;
    std::size_t m_handedOver = 0; // of that piece
    QTimer m_nextSlice;
    QTimer m_nextAttempt;
    int m_failures = 0;
    int m_errors = 0;
    bool m_isClosed = false;
    bool m_isLost = false;
};

} // namespace vitrine::ui
