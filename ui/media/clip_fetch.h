// Copies a clip into a file, and asks the engine for a new link if the clip's has expired.
#pragma once

#include "ui/media/clip.h"

#include <QObject>

class QIODevice;
class QNetworkAccessManager;
class QNetworkReply;

namespace vitrine::ui {

class Session;

// Destroying it ends the copy.
class ClipFetch : public QObject
{
    Q_OBJECT

public:
    // `target` is open, and outlives this.
    ClipFetch(Session &session, Clip clip, QIODevice &target, QObject *parent = nullptr);
    ~ClipFetch() override;

signals:
    void progressed(int percent);
    // Comes once, in a later turn. The problem is a sentence for the person, and empty if all went well.
    void finished(const QString &problem);

private:
    void request();
    void write();
    void conclude();
    void renew();

    Session &m_session;
    Clip m_clip;
    QIODevice &m_target;
    QNetworkAccessManager *m_network;
    QNetworkReply *m_reply = nullptr;
    QString m_writeProblem;
    bool m_isRenewed = false;
};

// Asks where, then saves the clip there. The copy goes on if `parent` closes, and a failure is shown in the window.
void saveClipAs(Session &session, const Clip &clip, QWidget *parent);

} // namespace vitrine::ui
