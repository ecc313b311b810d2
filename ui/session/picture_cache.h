// Fetches the pictures of boxes, decodes them off the UI thread, and keeps them by id while their URLs change.
#pragma once

#include "protocol/box_types.h"
#include "ui/session/engine_client.h"

#include <QCache>
#include <QHash>
#include <QPixmap>
#include <QSet>
#include <QThreadPool>

namespace vitrine::ui {

struct Picture
{
    std::string id; // empty: there is none
    std::string url;
    std::string thumbnailUrl;
};

Picture posterOf(const BoxSummary &box);
bool hasPicture(const Step &step);
// The last screenshot that the step kept, or else what the person attached to it.
Picture pictureOf(const Step &step);
// A PNG or a JPEG no larger than a screen, narrowed to `maxWidth`. Anything else gives a null image.
QImage decodePicture(const QByteArray &bytes, int maxWidth);

class PictureCache : public QObject
{
    Q_OBJECT

public:
    explicit PictureCache(const EngineClient &client);

    // The picture, sharp enough for `width` device pixels. If it is not here yet it is null, and loaded() will come.
    QPixmap get(const Picture &picture, qreal width);
    bool isUnreadable(const Picture &picture) const;
    // Forgets the failures.
    void retry() { m_failedUrls.clear(); }

signals:
    void loaded();
    // A URL is too old. Loading again what held it gives a new one.
    void urlExpired();

private:
    struct Wish
    {
        QString key;
        QString url;
        int width = 0;
    };

    void fetchNext();
    void fetch(const QString &key, const QString &url, int width);
    void finish(const QString &key, const QString &url, const QImage &image);

    const EngineClient &m_client;
    QNetworkAccessManager *m_network;
    QCache<QString, QPixmap> m_pictures;
    QList<Wish> m_wishes; // the latest last
    QSet<QString> m_loading;
    QSet<QString> m_failedUrls;
    QThreadPool m_decoders; // last, as its destructor waits for work that refers to this object
};

} // namespace vitrine::ui
