#include "ui/files/drop_zone.h"

#include "ui/theme/icons.h"
#include "ui/theme/painting.h"

#include <QDropEvent>
#include <QMimeData>
#include <QPainter>
#include <QUrl>
#include <QWidget>

#include <utility>

namespace vitrine::ui {
namespace {

QStringList localPathsIn(const QMimeData &data)
{
    QStringList paths;
    for (const QUrl &url : data.urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

class DropZone : public QWidget
{
public:
    DropZone(QWidget *target, std::function<QString()> invitation, std::function<void(const QStringList &)> dropped)
        : QWidget(target)
        , m_invitation(std::move(invitation))
        , m_dropped(std::move(dropped))
    {
        setObjectName("dropZone");
        setAttribute(Qt::WA_TransparentForMouseEvents);
        hide();
        target->setAcceptDrops(true);
        target->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject *, QEvent *event) override
    {
        if (event->type() == QEvent::DragLeave || event->type() == QEvent::Drop)
            hide();
        auto *drop = dynamic_cast<QDropEvent *>(event);
        const QStringList paths = drop ? localPathsIn(*drop->mimeData()) : QStringList();
        if (paths.isEmpty() || !drop->possibleActions().testFlag(Qt::CopyAction) || m_invitation().isEmpty())
            return false;
        drop->setDropAction(Qt::CopyAction); // after a move, the file manager would delete the original
        drop->accept();
        if (event->type() == QEvent::Drop) {
            m_dropped(paths);
        } else {
            setGeometry(parentWidget()->rect());
            raise();
            show();
        }
        return true;
    }

    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        QColor veil = color(Tone::Selection);
        veil.setAlpha(235);
        drawPanel(painter, rect().adjusted(8, 8, -8, -8), cardRadius, veil, color(Tone::Accent), 2);
        const QPoint middle = rect().center();
        drawIcon(painter, {middle - QPoint(16, 40), QSize(32, 32)}, Icon::Upload, Tone::Accent);
        drawLine(painter, {24, middle.y(), width() - 48, 28}, m_invitation(), Type::Heading, Tone::Text,
                 Qt::AlignHCenter);
    }

private:
    std::function<QString()> m_invitation;
    std::function<void(const QStringList &)> m_dropped;
};

} // namespace

void acceptDroppedFiles(QWidget *target, std::function<QString()> invitation,
                        std::function<void(const QStringList &)> dropped)
{
    new DropZone(target, std::move(invitation), std::move(dropped));
}

} // namespace vitrine::ui
