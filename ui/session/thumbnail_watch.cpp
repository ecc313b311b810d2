#include "ui/session/thumbnail_watch.h"

#include "core/text.h"
#include "protocol/watch_types.h"
#include "ui/session/session.h"
#include "ui/text/plain.h"
#include "ui/text/terminal_text.h"

#include <QNetworkAccessManager>
#include <QNetworkReply>

namespace vitrine::ui {
namespace {

constexpr int sideStep = 160; // so that resizing the window seldom opens the stream again
constexpr int largestSide = 960;
constexpr qsizetype maxLineBytes = 64 << 10;
constexpr Millis scrollPause = 120ms;
constexpr Millis retryPause = 5s;

} // namespace

ThumbnailWatch::ThumbnailWatch(Session &session)
    : m_session(session)
    , m_network(makeNetworkManager(this))
{
    m_decoder.setMaxThreadCount(1); // which keeps a box's pictures in order
    m_settle.setSingleShot(true);
    connect(&m_settle, &QTimer::timeout, this, &ThumbnailWatch::open);
    connect(&session, &Session::stale, this, &ThumbnailWatch::open);
}

ThumbnailWatch::~ThumbnailWatch()
{
    close();
    m_decoder.clear();
}

void ThumbnailWatch::watch(std::vector<std::string> boxIds, int width)
{
    const int side = qBound(sideStep, (width + sideStep - 1) / sideStep * sideStep, largestSide);
    if (boxIds == m_boxIds && side == m_side)
        return;
    m_boxIds = std::move(boxIds);
    m_side = side;
    m_settle.start(m_reply && !m_boxIds.empty() ? scrollPause : 0ms);
}

void ThumbnailWatch::open()
{
    close();
    if (m_boxIds.empty() || m_session.state() != Session::State::Connected)
        return;
    const ThumbnailRequest request{join(m_boxIds, ","), m_side};
    m_reply = m_network->get(m_session.client().request(operations::thumbnails, toJson(request)));
    connect(m_reply, &QNetworkReply::readyRead, this, &ThumbnailWatch::onBytes);
    connect(m_reply, &QNetworkReply::finished, this, [this] {
        m_reply = nullptr;
        m_settle.start(retryPause);
    });
}

void ThumbnailWatch::close()
{
    m_unread.clear();
    if (QNetworkReply *reply = std::exchange(m_reply, nullptr)) {
        reply->disconnect(this);
        reply->abort();
    }
}

void ThumbnailWatch::onBytes()
{
    m_unread += m_reply->readAll();
    for (qsizetype end = 0; (end = m_unread.indexOf('\n')) >= 0;) {
        if (end == 0) {
            m_unread.remove(0, 1);
            continue;
        }
        const Result<Thumbnail> head = fromJsonText<Thumbnail>({m_unread.constData(), std::size_t(end)});
        if (!head)
            return close(); // the cards keep their posters
        if (m_unread.size() < end + 1 + head->pngBytes)
            return;
        m_decoder.start([this, thumbnail = *head, png = m_unread.mid(end + 1, head->pngBytes)] {
            const Glance glance{thumbnail.id, png.isEmpty() ? QImage() : decodePicture(png, largestSide),
                                plainLine(thumbnail.command), terminalText(thumbnail.output)};
            QMetaObject::invokeMethod(this, [this, glance] { emit changed(glance); });
        });
        m_unread.remove(0, end + 1 + head->pngBytes);
    }
    if (m_unread.size() > maxLineBytes)
        close();
}

} // namespace vitrine::ui
