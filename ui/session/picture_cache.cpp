#include "ui/session/picture_cache.h"

#include <QBuffer>
#include <QImageReader>
#include <QNetworkAccessManager>
#include <QNetworkReply>

namespace vitrine::ui {
namespace {

constexpr QSize largestPicture(3840, 2160);
constexpr qint64 maxFileBytes = 40 << 20;
constexpr int cacheKb = 96 << 10;
constexpr int maxLoading = 4;
constexpr int maxWishes = 64;
constexpr int maxFailures = 2000;
constexpr int smallestWidth = 160;
constexpr int thumbnailWidth = 640;

// Widths double, so a resize seldom decodes again and painting never shrinks by more than half, which would alias.
int widthClass(qreal width)
{
    int rounded = smallestWidth;
    while (rounded < width && rounded < largestPicture.width())
        rounded *= 2;
    return rounded;
}

} // namespace

Picture posterOf(const BoxSummary &box)
{
    return {box.posterId, box.posterUrl};
}

bool hasPicture(const Step &step)
{
    return !step.media.empty() || !step.attachments.empty();
}

Picture pictureOf(const Step &step)
{
    for (auto media = step.media.rbegin(); media != step.media.rend(); ++media) {
        if (media->kind == MediaKind::Screenshot)
            return {media->id, media->url, media->thumbnailUrl};
    }
    // A step that lost its screenshot has only its recording's poster to show.
    if (!step.media.empty())
        return {step.media.back().id, step.media.back().thumbnailUrl, step.media.back().thumbnailUrl};
    if (step.attachments.empty())
        return {};
    const HumanAttachment &sent = step.attachments.front();
    return {sent.id, sent.kind == AttachmentKind::Picture || sent.images.empty() ? sent.url : sent.images.front().url};
}

QImage decodePicture(const QByteArray &bytes, int maxWidth)
{
    QBuffer buffer;
    buffer.setData(bytes);
    QImageReader reader(&buffer, bytes.startsWith("\xff\xd8") ? "jpeg" : "png");
    reader.setAutoDetectImageFormat(false);
    const QSize size = reader.size();
    if (size.isEmpty() || size.width() > largestPicture.width() || size.height() > largestPicture.height())
        return {};
    QImage image = reader.read().convertToFormat(QImage::Format_RGB32);
    return image.width() > maxWidth ? image.scaledToWidth(maxWidth, Qt::SmoothTransformation) : image;
}

PictureCache::PictureCache(const EngineClient &client)
    : m_client(client)
    , m_network(makeNetworkManager(this))
    , m_pictures(cacheKb)
{
    m_network->setTransferTimeout();
    m_decoders.setMaxThreadCount(2);
}

QPixmap PictureCache::get(const Picture &picture, qreal width)
{
    if (picture.id.empty())
        return {};
    const int wanted = widthClass(width);
    const QString key = QString::number(wanted) + ':' + QString::fromStdString(picture.id);
    if (const QPixmap *cached = m_pictures.object(key))
        return *cached;
    const bool small = wanted <= thumbnailWidth && !picture.thumbnailUrl.empty();
    const QString url = QString::fromStdString(small ? picture.thumbnailUrl : picture.url);
    if (m_loading.contains(key) || m_failedUrls.contains(url))
        return {};
    // Scrolling through a long timeline asks for thousands. What is still on view asks again with each loaded().
    m_wishes.removeIf([&key](const Wish &wish) { return wish.key == key; });
    m_wishes.append({key, url, wanted});
    if (m_wishes.size() > maxWishes)
        m_wishes.removeFirst();
    fetchNext();
    return {};
}

void PictureCache::fetchNext()
{
    while (m_loading.size() < maxLoading && !m_wishes.isEmpty()) {
        const Wish wish = m_wishes.takeLast();
        fetch(wish.key, wish.url, wish.width);
    }
}

bool PictureCache::isUnreadable(const Picture &picture) const
{
    return m_failedUrls.contains(QString::fromStdString(picture.url))
           || m_failedUrls.contains(QString::fromStdString(picture.thumbnailUrl));
}

void PictureCache::fetch(const QString &key, const QString &url, int width)
{
    // The URL names the engine as agents reach it. Ask at the address that works from here, and never anywhere else.
    const QUrl target(QString::fromStdString(m_client.endpoint().url) + "/v1/" + url.section("/v1/", -1));

    m_loading.insert(key);
    QNetworkReply *reply = m_network->get(QNetworkRequest(target));
    connect(reply, &QNetworkReply::downloadProgress, reply, [reply](qint64 received, qint64 total) {
        if (qMax(received, total) > maxFileBytes)
            reply->abort();
    });
    connect(reply, &QNetworkReply::finished, this, [this, reply, key, url, width] {
        if (reply->error() != QNetworkReply::NoError) {
            finish(key, url, {});
            if (reply->error() == QNetworkReply::ContentAccessDenied)
                emit urlExpired();
            return;
        }
        m_decoders.start([this, key, url, width, bytes = reply->readAll()] {
            QMetaObject::invokeMethod(
                this, [this, key, url, image = decodePicture(bytes, width)] { finish(key, url, image); });
        });
    });
}

void PictureCache::finish(const QString &key, const QString &url, const QImage &image)
{
    m_loading.remove(key);
    fetchNext();
    if (m_failedUrls.size() >= maxFailures)
        m_failedUrls.clear();
    if (image.isNull())
        m_failedUrls.insert(url);
    else
        m_pictures.insert(key, std::make_unique<QPixmap>(QPixmap::fromImage(image)).release(),
                          image.sizeInBytes() / 1024 + 1);
    emit loaded();
}

} // namespace vitrine::ui
