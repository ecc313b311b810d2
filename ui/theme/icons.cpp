#include "ui/theme/icons.h"

#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

#include <memory>

namespace vitrine::ui {
namespace {

// SVG path data on a grid of 16 by 16.
struct Shape
{
    const char *stroked;
    const char *filled = "";
};

#define RING "M1.75 8a6.25 6.25 0 1 0 12.5 0a6.25 6.25 0 1 0-12.5 0z"
#define FRAME "M3.5 2.75h9q1.75 0 1.75 1.75v7q0 1.75-1.75 1.75h-9q-1.75 0-1.75-1.75v-7q0-1.75 1.75-1.75z"
#define MICROPHONE "M6 3.75a2 2 0 0 1 4 0v3.5a2 2 0 0 1-4 0zM3.5 7.5a4.5 4.5 0 0 0 9 0M8 12v2.25"
#define SPEAKER "M2 6h2.5L8 3v10l-3.5-3H2z"

constexpr Shape shapeOf(Icon which)
{
    // clang-format off
    switch (which) {
    case Icon::Add:             return {"M8 3v10M3 8h10"};
    case Icon::Minus:           return {"M3 8h10"};
    case Icon::Close:           return {"M4 4l8 8M12 4l-8 8"};
    case Icon::Check:           return {"M3.25 8.5l3.25 3.25 6.25-7.25"};
    case Icon::More:            return {"", "M2.75 8a.5.5 0 1 0 1 0a.5.5 0 1 0-1 0M7.5 8a.5.5 0 1 0 1 0a.5.5 0 1 0-1 0M12.25 8a.5.5 0 1 0 1 0a.5.5 0 1 0-1 0"};
    case Icon::Search:          return {"M2.5 7a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0zM10.5 10.5l3.25 3.25"};
    case Icon::Copy:            return {"M7 5.75h5.5q1.25 0 1.25 1.25v5.5q0 1.25-1.25 1.25H7q-1.25 0-1.25-1.25V7q0-1.25 1.25-1.25zM3.25 10.25q-1 0-1-1.25V3.5q0-1.25 1.25-1.25H9q1.25 0 1.25 1"};
    case Icon::Edit:            return {"M2.5 13.5l.75-3.25 7.75-7.75 2.5 2.5-7.75 7.75zM9.5 4l2.5 2.5"};
    case Icon::Trash:           return {"M2.5 4.25h11M6 4V2.25h4V4M3.75 4.5l.75 9.25h7l.75-9.25M6.75 7v4M9.25 7v4"};
    case Icon::Refresh:         return {"M13.1 10a5.5 5.5 0 1 1-.35-4.75M13.25 2v3.5h-3.5"};
    case Icon::Undo:            return {"M5.5 2.75L2.5 5.75l3 3M2.75 5.75H9.75a3.75 3.75 0 0 1 0 7.5H6.5"};
    case Icon::Redo:            return {"M10.5 2.75l3 3-3 3M13.25 5.75H6.25a3.75 3.75 0 0 0 0 7.5H9.5"};
    case Icon::Back:            return {"M13 8H3M7.25 3.75L3 8l4.25 4.25"};
    case Icon::Forward:         return {"M3 8h10M8.75 3.75L13 8l-4.25 4.25"};
    case Icon::Up:              return {"M8 13V3M3.75 7.25L8 3l4.25 4.25"};
    case Icon::ChevronLeft:     return {"M10 4L6 8l4 4"};
    case Icon::ChevronRight:    return {"M6 4l4 4-4 4"};
    case Icon::ChevronUp:       return {"M4 10l4-4 4 4"};
    case Icon::ChevronDown:     return {"M4 6l4 4 4-4"};
    case Icon::External:        return {"M6.5 3.25H3.75q-1.25 0-1.25 1.25v7.75q0 1.25 1.25 1.25h7.75q1.25 0 1.25-1.25V9.5M9.5 2.25h4.25V6.5M13.5 2.5L7.75 8.25"};
    case Icon::Upload:          return {"M8 10.25V2.5M4.75 5.5L8 2.25l3.25 3.25M2.5 10.5v3h11v-3"};
    case Icon::Download:        return {"M8 2.25V10M4.75 7L8 10.25 11.25 7M2.5 10.5v3h11v-3"};
    case Icon::Play:            return {"", "M5 3.25L12.5 8 5 12.75z"};
    case Icon::Pause:           return {"", "M4.5 3.5h1.25v9H4.5zM10.25 3.5h1.25v9h-1.25z"};
    case Icon::Stop:            return {"", "M4.25 4.25h7.5v7.5h-7.5z"};
    case Icon::Previous:        return {"M3.5 3.5v9", "M12.25 3.75L6 8l6.25 4.25z"};
    case Icon::Next:            return {"M12.5 3.5v9", "M3.75 3.75L10 8l-6.25 4.25z"};
    case Icon::Record:          return {RING, "M5.75 8a2.25 2.25 0 1 0 4.5 0a2.25 2.25 0 1 0-4.5 0z"};
    case Icon::Microphone:      return {MICROPHONE};
    case Icon::MicrophoneOff:   return {MICROPHONE "M2.25 2.25l11.5 11.5"};
    case Icon::Sound:           return {SPEAKER "M10.5 6q1.5 2 0 4M12.5 4q3 4 0 8"};
    case Icon::Mute:            return {SPEAKER "M10.75 6.25l3.5 3.5M14.25 6.25l-3.5 3.5"};
    case Icon::Camera:          return {"M1.75 4.75H4.75l1.25-2h4l1.25 2h3v8.5H1.75zM5.75 8.75a2.25 2.25 0 1 0 4.5 0a2.25 2.25 0 1 0-4.5 0z"};
    case Icon::FullScreen:      return {"M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10"};
    case Icon::LeaveFullScreen: return {"M2.5 6H6V2.5M10 2.5V6h3.5M13.5 10H10v3.5M6 13.5V10H2.5"};
    case Icon::Fit:             return {FRAME "M4.75 7.75v-2h2.5M11.25 8.25v2h-2.5"};
    case Icon::Phone:           return {"M5.5 1.75h5q1.25 0 1.25 1.25v10q0 1.25-1.25 1.25h-5q-1.25 0-1.25-1.25V3q0-1.25 1.25-1.25zM7.25 11.75h1.5"};
    case Icon::Desktop:         return {"M3 2.75h10q1.25 0 1.25 1.25v5.5q0 1.25-1.25 1.25H3q-1.25 0-1.25-1.25V4Q1.75 2.75 3 2.75zM8 11v2.5M5.25 13.75h5.5"};
    case Icon::Pointer:         return {"M3 2.5l10 4.25-4.25 1.75L7 13z"};
    case Icon::Circle:          return {RING};
    case Icon::Arrow:           return {"M3 13L13 3M6.5 3H13v6.5"};
    case Icon::Text:            return {"M3.25 4.75V3h9.5v1.75M8 3v10M6 13h4"};
    case Icon::File:            return {"M3.5 1.75H9l3.5 3.5v9h-9zM8.75 2v3.5h3.5"};
    case Icon::Folder:          return {"M1.75 3.25H6l1.5 1.75h6.75v7.75H1.75z"};
    case Icon::Link:            return {"M6.25 9.75l3.5-3.5M7.25 4.25l1-1a3.18 3.18 0 0 1 4.5 4.5l-1 1M8.75 11.75l-1 1a3.18 3.18 0 0 1-4.5-4.5l1-1"};
    case Icon::Picture:         return {FRAME "M2 11l3.5-3.25L10.5 13M10.75 6.25v.01"};
    case Icon::Video:           return {"M3 3.75h6q1.25 0 1.25 1.25v6q0 1.25-1.25 1.25H3q-1.25 0-1.25-1.25V5Q1.75 3.75 3 3.75zM10.5 7l3.75-2v6L10.5 9"};
    case Icon::Terminal:        return {FRAME "M4.75 6l2 2-2 2M8.75 10.25h2.5"};
    case Icon::Globe:           return {RING "M2 8h12M8 1.75q-5 6.25 0 12.5q5-6.25 0-12.5"};
    case Icon::Fork:            return {"M8 14V9.5L3.25 3M8 9.5L12.75 3M2.75 6V2.5h3.25M13.25 6V2.5H10"};
    case Icon::Box:             return {"M8 1.75l5.75 3v6.5L8 14.25l-5.75-3v-6.5zM2.5 5L8 7.75 13.5 5M8 8v6"};
    case Icon::Key:             return {"M2 11a3 3 0 1 0 6 0a3 3 0 1 0-6 0zM7.25 8.75L13.5 2.5M11.5 4.5l2 2"};
    case Icon::Lock:            return {"M3.25 7h9.5v6.75h-9.5zM5.25 7V4.75a2.75 2.75 0 0 1 5.5 0V7"};
    case Icon::Eye:             return {"M1.25 8Q4 3.5 8 3.5t6.75 4.5Q12 12.5 8 12.5T1.25 8zM6.25 8a1.75 1.75 0 1 0 3.5 0a1.75 1.75 0 1 0-3.5 0z"};
    case Icon::Note:            return {"M2.25 2.75h11.5v8.5H7L4.25 13.75v-2.5h-2z"};
    case Icon::Clipboard:       return {"M5.5 3.25H3.25v11h9.5v-11H10.5M5.75 1.75h4.5v3h-4.5z"};
    case Icon::Keyboard:        return {"M1.5 3.75h13v8.5h-13zM5.5 9.75h5M4.5 6.5v.01M8 6.5v.01M11.5 6.5v.01"};
    case Icon::Clock:           return {RING "M8 4.5V8l2.25 1.5"};
    case Icon::Info:            return {RING "M8 7.5V11M8 5v.01"};
    case Icon::Warning:         return {"M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.01"};
    case Icon::Error:           return {RING "M5.75 5.75l4.5 4.5M10.25 5.75l-4.5 4.5"};
    case Icon::Success:         return {RING "M5.25 8.25l2 2 3.5-4"};
    case Icon::Blocked:         return {RING "M3.75 3.75l8.5 8.5"};
    }
    // clang-format on
    return {""};
}

QPixmap rendered(Icon which, int pixels, const QColor &tint)
{
    const QString key = QString("icon %1 %2 %3").arg(int(which)).arg(pixels).arg(tint.name());
    QPixmap picture;
    if (pixels <= 0 || QPixmapCache::find(key, &picture))
        return picture;
    const Shape shape = shapeOf(which);
    const QString svg = QString("<svg viewBox='0 0 16 16' stroke='%1' stroke-width='1.4' stroke-linecap='round' "
                                "stroke-linejoin='round'><path fill='none' d='%2'/><path fill='%1' d='%3'/></svg>")
                            .arg(tint.name(), shape.stroked, shape.filled);
    picture = QPixmap(pixels, pixels);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    QSvgRenderer(svg.toLatin1()).render(&painter);
    painter.end();
    QPixmapCache::insert(key, picture);
    return picture;
}

class TintedEngine : public QIconEngine
{
public:
    TintedEngine(Icon which, Tone tone)
        : m_which(which)
        , m_tone(tone)
    {}

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State) override
    {
        drawIcon(*painter, rect, m_which, toneIn(mode));
    }
    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State) override
    {
        return rendered(m_which, qMin(size.width(), size.height()), color(toneIn(mode)));
    }
    QIconEngine *clone() const override { return std::make_unique<TintedEngine>(m_which, m_tone).release(); }

private:
    Tone toneIn(QIcon::Mode mode) const { return mode == QIcon::Disabled ? Tone::Neutral : m_tone; }

    Icon m_which;
    Tone m_tone;
};

} // namespace

QIcon icon(Icon which, Tone tone)
{
    return QIcon(std::make_unique<TintedEngine>(which, tone).release());
}

void drawIcon(QPainter &painter, const QRect &rect, Icon which, Tone tone)
{
    const int side = qMin(rect.width(), rect.height());
    const QRect square(rect.left() + (rect.width() - side) / 2, rect.top() + (rect.height() - side) / 2, side, side);
    painter.drawPixmap(square, rendered(which, qRound(side * painter.device()->devicePixelRatioF()), color(tone)));
}

} // namespace vitrine::ui
