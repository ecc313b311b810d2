#include "ui/box/box_loader.h"

#include "ui/session/session.h"

#include <QEvent>
#include <QWidget>

namespace vitrine::ui {

BoxLoader::BoxLoader(Session &session, QWidget *tab, std::function<void(const Finished &)> load)
    : QObject(tab)
    , m_tab(tab)
    , m_load(std::move(load))
{
    m_soon.setSingleShot(true);
    m_soon.setInterval(500ms);
    connect(&m_soon, &QTimer::timeout, this, &BoxLoader::loadNow);
    connect(&session, &Session::stale, this, &BoxLoader::loadSoon);
    tab->installEventFilter(this);
}

void BoxLoader::loadNow()
{
    m_soon.stop();
    m_isOutdated = m_isLoading;
    if (m_isLoading || !m_tab->isVisible())
        return;
    m_isLoading = true;
    m_load([this] {
        m_isLoading = false;
        if (m_isOutdated)
            loadSoon();
    });
}

void BoxLoader::loadSoon()
{
    if (m_tab->isVisible() && !m_soon.isActive())
        m_soon.start();
}

bool BoxLoader::eventFilter(QObject *, QEvent *event)
{
    if (event->type() == QEvent::Show && !event->spontaneous())
        QMetaObject::invokeMethod(this, &BoxLoader::loadNow, Qt::QueuedConnection);
    return false;
}

} // namespace vitrine::ui
