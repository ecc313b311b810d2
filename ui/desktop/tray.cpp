#include "ui/desktop/tray.h"

#include "ui/text/tr.h"
#include "ui/theme/painting.h"

#include <QApplication>
#include <QPainter>

#include <algorithm>

namespace vitrine::ui {
namespace {

constexpr std::size_t mostInMenu = 12;

QPixmap badged(int side, int count)
{
    QPixmap picture = QApplication::windowIcon().pixmap({side, side}, 1);
    if (count == 0 || picture.isNull())
        return picture;
    const QString text = count > 99 ? "99" : QString::number(count);
    const int height = side * 5 / 8;
    const int width = text.size() > 1 ? side * 7 / 8 : height;
    const QRect badge(side - width, side - height, width, height);
    QFont figures = font(Type::Title);
    figures.setPixelSize(height * 4 / 5);
    QPainter painter(&picture);
    drawPanel(painter, badge, height / 2, color(Tone::Attention));
    painter.setFont(figures);
    painter.setPen(color(Tone::OnAttention));
    painter.drawText(badge, Qt::AlignCenter, text);
    painter.end();
    return picture;
}

} // namespace

Tray::Tray(std::function<void(const std::optional<Place> &)> open, std::function<void()> quit)
    : m_open(std::move(open))
    , m_quit(std::move(quit))
{
    setContextMenu(&m_menu);
    connect(this, &QSystemTrayIcon::activated, this, [this](ActivationReason reason) {
        if (reason == Trigger)
            m_open({});
    });
}

void Tray::showWaiting(const std::vector<Waiting> &waiting)
{
    if (m_shown == waiting)
        return;
    m_shown = waiting;
    const int count = int(waiting.size());
    QIcon picture;
    for (const int side : {16, 22, 24, 32, 48, 64})
        picture.addPixmap(badged(side, count));
    setIcon(picture);
    // Some desktops take a tooltip for markup, so it has no words of an agent.
    setToolTip(count ? Tr::tr("Vitrine: %n box(es) ready for you", nullptr, count) : Tr::tr("Vitrine"));

    m_menu.clear();
    m_menu.addAction(Tr::tr("Open Vitrine"), this, [this] { m_open({}); });
    m_menu.addSeparator();
    for (std::size_t index = 0; index < std::min(waiting.size(), mostInMenu); ++index) {
        const Waiting &each = waiting[index];
        const QString title = m_menu.fontMetrics().elidedText(each.boxTitle, Qt::ElideRight, 320).replace('&', "&&");
        m_menu.addAction((each.isReview() ? Tr::tr("Review: %1") : Tr::tr("Take over: %1")).arg(title), this,
                         [this, place = each.place] { m_open(place); });
    }
    m_menu.addSeparator();
    m_menu.addAction(Tr::tr("Quit"), this, m_quit);
    show();
}

} // namespace vitrine::ui
