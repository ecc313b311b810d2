#include "ui/sidebar/memory_label.h"

#include "protocol/watch_types.h"
#include "ui/session/session.h"
#include "ui/text/tr.h"
#include "ui/widgets/label.h"

#include <QDeadlineTimer>
#include <QEvent>
#include <QLocale>

namespace vitrine::ui {
namespace {

constexpr double tightShare = 0.9;

class MemoryLabel : public Label
{
public:
    MemoryLabel(Session &session, QWidget *parent)
        : Label({}, Type::Small, Tone::Muted, parent)
        , m_session(session)
    {
        setObjectName("machineMemory");
        setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        hide();
        m_next.setSingleShot(true);
        connect(&m_next, &QTimer::timeout, this, &MemoryLabel::read);
        connect(&session.inventory(), &Inventory::boxesChanged, this, &MemoryLabel::readSoon);
        connect(&session, &Session::stateChanged, this, [this] {
            hide();
            m_next.start(0);
        });
        readSoon();
    }

protected:
    bool event(QEvent *event) override
    {
        if (event->type() == QEvent::WindowActivate)
            readSoon();
        return Label::event(event);
    }

private:
    void readSoon()
    {
        if (!m_next.isActive())
            m_next.start(int(m_rest.remainingTime()));
    }

    void read()
    {
        if (m_session.state() != Session::State::Connected)
            return;
        m_rest.setRemainingTime(3s);
        m_session.client().call(operations::usage, {""}, this, [this](const Result<UsageList> &usage) {
            setVisible(usage && usage->machineMemoryMb > 0 && m_session.state() == Session::State::Connected);
            if (isHidden())
                return;
            const auto gigabytes = [](double megabytes) {
                return QLocale().toString(megabytes / 1024, 'f', megabytes < 10 * 1024 ? 1 : 0);
            };
            const QString used = gigabytes(usage->machineUsedMb);
            const QString all = gigabytes(usage->machineMemoryMb);
            setText(Tr::tr("%1 of %2 GB in use").arg(used, all));
            setAccessibleName(Tr::tr("Memory in use: %1 of %2 GB").arg(used, all));
            setTone(usage->machineUsedMb > tightShare * usage->machineMemoryMb ? Tone::Bad : Tone::Muted);
        });
    }

    Session &m_session;
    QTimer m_next;
    QDeadlineTimer m_rest{0};
};

} // namespace

QWidget *memoryLabel(Session &session, QWidget *parent)
{
    return new MemoryLabel(session, parent);
}

} // namespace vitrine::ui
