#include "ui/files/transfer_bar.h"

#include "ui/files/file_transfers.h"
#include "ui/text/tr.h"
#include "ui/theme/painting.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icon_button.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"

#include <QAccessible>
#include <QDesktopServices>
#include <QPainter>
#include <QProgressBar>
#include <QTimer>
#include <QUrl>

namespace vitrine::ui {
namespace {

using Status = FileTransfers::Status;

class TransferBar : public QWidget
{
public:
    TransferBar(FileTransfers &transfers, QWidget *parent)
        : QWidget(parent)
        , m_transfers(transfers)
        , m_text((new Label({}, Type::Body, Tone::Text, this))->wrapped(3)->named("transferText"))
        , m_progress(new QProgressBar(this))
        , m_open(button(Tr::tr("Open the folder"), "openDownloads", this))
        , m_cancel(button(Tr::tr("Cancel"), "cancelTransfer", this))
        , m_dismiss(iconButton(Icon::Close, Tr::tr("Dismiss"), "dismissTransfer", this))
    {
        m_progress->setAccessibleName(Tr::tr("Progress"));
        m_progress->setFixedWidth(120);
        setLayout(row({{column({spring(), m_text, spring()}, 0), 1}, m_progress, m_open, m_cancel, m_dismiss}, 10,
                      {14, 7, 7, 7}));
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
        m_fading.setSingleShot(true);
        connect(&m_fading, &QTimer::timeout, &transfers, &FileTransfers::dismiss);
        connect(m_dismiss, &QPushButton::clicked, &transfers, &FileTransfers::dismiss);
        connect(m_cancel, &QPushButton::clicked, &transfers, &FileTransfers::cancel);
        connect(m_open, &QPushButton::clicked, this,
                [&transfers] { QDesktopServices::openUrl(QUrl::fromLocalFile(transfers.status().localFolder)); });
        connect(&transfers, &FileTransfers::changed, this, &TransferBar::refresh);
        refresh();
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        const Status::Kind kind = m_transfers.status().kind;
        QPainter painter(this);
        drawPanel(painter, rect(), cardRadius,
                  color(kind == Status::Failed       ? Tone::BadSurface
                        : kind == Status::DoneInPart ? Tone::AttentionSurface
                                                     : Tone::Surface),
                  color(Tone::Border));
    }

private:
    void refresh()
    {
        const Status &status = m_transfers.status();
        const bool running = status.kind == Status::Running;
        m_text->setText(status.text);
        m_text->setDot(running                             ? Tone::Accent
                       : status.kind == Status::Failed     ? Tone::Bad
                       : status.kind == Status::DoneInPart ? Tone::Attention
                                                           : Tone::Good);
        m_progress->setValue(status.percent);
        m_progress->setVisible(running && status.percent > 0);
        m_cancel->setVisible(running);
        m_open->setVisible(!status.localFolder.isEmpty());
        m_dismiss->setVisible(!running);
        setVisible(status.kind != Status::Idle);
        update();
        // Good news goes by itself. Anything else waits to be read.
        status.kind == Status::Done ? m_fading.start(15s) : m_fading.stop();
        if (isVisible() && !running) {
            QAccessibleEvent alert(m_text, QAccessible::Alert);
            QAccessible::updateAccessibility(&alert);
        }
    }

    FileTransfers &m_transfers;
    Label *m_text;
    QProgressBar *m_progress;
    QPushButton *m_open;
    QPushButton *m_cancel;
    QPushButton *m_dismiss;
    QTimer m_fading;
};

} // namespace

QWidget *transferBar(FileTransfers &transfers, QWidget *parent)
{
    return new TransferBar(transfers, parent);
}

} // namespace vitrine::ui
