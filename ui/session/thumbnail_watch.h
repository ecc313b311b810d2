// Follows what some boxes show, over one connection, and decodes their pictures off the UI thread.
#pragma once

#include <QByteArray>
#include <QImage>
#include <QObject>
#include <QThreadPool>
#include <QTimer>

#include <string>
#include <vector>

class QNetworkAccessManager;
class QNetworkReply;

namespace vitrine::ui {

class Session;

// A picture of the screen, or for a box without a window its latest command and the end of that command's output.
struct Glance
{
    std::string boxId;
    QImage picture;
    QString command;
    QString output;
};

class ThumbnailWatch : public QObject
{
    Q_OBJECT

public:
    explicit ThumbnailWatch(Session &session);
    ~ThumbnailWatch() override;

    // Each box is sent anew. With no boxes there is no connection, and the engine does nothing.
    void watch(std::vector<std::string> boxIds, int width);

signals:
    void changed(const vitrine::ui::Glance &glance);

private:
    void open();
    void close();
    void onBytes();

    Session &m_session;
    std::vector<std::string> m_boxIds;
    int m_side = 0;
    QNetworkAccessManager *m_network;
    QNetworkReply *m_reply = nullptr;
    QByteArray m_unread;
    QTimer m_settle;
    QThreadPool m_decoder; // last, as its destructor waits for work that refers to this object
};

} // namespace vitrine::ui
