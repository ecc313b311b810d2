#include "ui/markup/attachment_list.h"

#include "ui/markup/draft.h"
#include "ui/media/player.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"
#include "ui/theme/painting.h"
#include "ui/widgets/confirm.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icon_button.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/surfaces.h"

#include <QPainter>
#include <QScrollArea>
#include <QStyleOption>

#include <algorithm>
#include <map>

namespace vitrine::ui {
namespace {

constexpr int rowHeight = 68;
constexpr QRect thumbnailPlace(14, 8, 84, 52);

QString titleOf(const DraftItem &item)
{
    if (item.kind == AttachmentKind::Recording)
        return item.hasVoice ? Tr::tr("Recording with voice") : Tr::tr("Silent recording");
    const auto said =
        std::find_if(item.marks.begin(), item.marks.end(), [](const Mark &mark) { return !mark.text.empty(); });
    return said == item.marks.end() ? Tr::tr("Marked picture") : plainLine(said->text);
}

void play(Session &session, const QString &file, QWidget *parent)
{
    auto *dialog = new QDialog(parent);
    dialog->setObjectName("draftRecording");
    dialog->setWindowTitle(Tr::tr("Your recording"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto *player = new Player(session, dialog);
    QPushButton *close = button(Tr::tr("Close"), "close", dialog);
    QObject::connect(close, &QPushButton::clicked, dialog, &QDialog::reject);
    dialog->setLayout(column({{player, 1}, row({spring(), close})}, 12, pageMargins));
    dialog->resize(parent->window()->size() * 0.8);
    dialog->open();
    player->open({.file = file});
}

class AttachmentRow : public QPushButton
{
public:
    explicit AttachmentRow(QWidget *parent)
        : QPushButton(parent)
        , remove(iconButton(Icon::Close, Tr::tr("Remove"), "removeAttachment", this))
    {
        setObjectName("attachment");
        setFocusPolicy(Qt::TabFocus);
        setFixedHeight(rowHeight);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setLayout(row({spring(), remove}, 0, {0, 0, 6, 0}));
    }

    void showItem(Draft &draft, const DraftItem &item)
    {
        const bool isUnfinished = draft.isUnfinished(item.name);
        setText(titleOf(item).replace('&', "&&"));
        m_title = titleOf(item);
        m_detail = item.kind == AttachmentKind::Picture ? Tr::tr("%n mark(s)", nullptr, int(item.marks.size()))
                   : isUnfinished                       ? Tr::tr("recording…")
                   : item.seconds > 0                   ? playTimeText(item.seconds * 1s)
                                                        : Tr::tr("interrupted");
        setAccessibleDescription(m_detail);
        setDisabled(isUnfinished);
        update();
        const QSize sharp = thumbnailPlace.size() * devicePixelRatioF();
        const std::string look = toJson(item).dump();
        if (std::exchange(m_look, look) == look)
            return;
        draft.withFrame(item.name, this, [this, sharp, marks = item.marks](const QImage &frame) -> Draft::Afterwards {
            const QImage small =
                frame.isNull()
                    ? frame
                    : markedPicture(frame, marks).scaled(sharp, Qt::KeepAspectRatio, Qt::SmoothTransformation);
            return [this, small] {
                m_thumbnail = QPixmap::fromImage(small);
                update();
            };
        });
    }

    QPushButton *const remove;

protected:
    void paintEvent(QPaintEvent *) override
    {
        QStyleOption option;
        option.initFrom(this);
        QPainter painter(this);
        if (underMouse() && isEnabled())
            painter.fillRect(rect(), color(Tone::Hover));
        painter.fillRect(0, height() - 1, width(), 1, color(Tone::Border));
        drawPanel(painter, thumbnailPlace, 6, color(Tone::Stage));
        if (!m_thumbnail.isNull())
            drawPicture(painter, thumbnailPlace, m_thumbnail, Fit::Whole, 6);
        drawPanel(painter, thumbnailPlace, 6, Qt::transparent, color(Tone::Border));
        const int left = thumbnailPlace.right() + 11;
        const int room = remove->x() - left;
        const QStringList lines = wrapText(m_title, Type::Body, room, 2);
        QRect line(left, (height() - int(lines.size()) * lineHeight(Type::Body) - lineHeight(Type::Small)) / 2, room,
                   lineHeight(Type::Body));
        for (const QString &part : lines) {
            drawLine(painter, line, part, Type::Body, Tone::Text);
            line.translate(0, line.height());
        }
        drawLine(painter, line, m_detail, Type::Small, Tone::Muted);
        if (option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange))
            drawFocusRing(painter, rect().adjusted(3, 2, -3, -3), controlRadius);
    }

private:
    QString m_title;
    QString m_detail;
    std::string m_look; // what the thumbnail was made from
    QPixmap m_thumbnail;
};

class AttachmentList : public QScrollArea
{
public:
    AttachmentList(Session &session, Draft &draft, int maxRows, std::function<void(const std::string &)> edit,
                   QWidget *parent)
        : QScrollArea(parent)
        , m_session(session)
        , m_draft(draft)
        , m_maxRows(maxRows)
        , m_edit(std::move(edit))
        , m_column(column({}, 0))
    {
        setObjectName("attachments");
        setFrameShape(QFrame::NoFrame);
        setFocusPolicy(Qt::NoFocus);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setWidgetResizable(true);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
        setWidget(pane(m_column, this));
        widget()->setAutoFillBackground(false);
        viewport()->setAutoFillBackground(false);
        connect(&draft, &Draft::itemsChanged, this, &AttachmentList::refresh);
        connect(&draft, &Draft::changed, this, [this] { setDisabled(m_draft.isSending()); });
        setDisabled(draft.isSending());
        refresh();
    }

    // Half a row more shows that it scrolls.
    QSize sizeHint() const override
    {
        return {200, std::min(int(m_rows.size()) * rowHeight, m_maxRows * rowHeight + rowHeight / 2)};
    }
    QSize minimumSizeHint() const override { return {100, rowHeight}; }

private:
    void refresh()
    {
        std::erase_if(m_rows, [this](const auto &entry) {
            if (m_draft.find(entry.first))
                return false;
            entry.second->hide();
            entry.second->deleteLater(); // its own button may have asked
            return true;
        });
        for (const DraftItem &item : m_draft.items()) {
            AttachmentRow *&line = m_rows[item.name];
            if (!line)
                line = makeRow(item.name, item.kind == AttachmentKind::Recording);
            line->showItem(m_draft, item);
        }
        setVisible(!m_rows.empty());
        updateGeometry();
    }

    AttachmentRow *makeRow(const std::string &name, bool isRecording)
    {
        auto *line = new AttachmentRow(widget());
        m_column->addWidget(line);
        connect(line, &QPushButton::clicked, this, [this, name, isRecording] {
            if (isRecording)
                play(m_session, m_draft.videoFile(name), this);
            else
                m_edit(name);
        });
        connect(line->remove, &QPushButton::clicked, this, [this, name, isRecording] {
            if (!isRecording)
                return m_draft.remove(name);
            confirm(Tr::tr("Remove this recording?"), Tr::tr("It has not been sent, and is deleted."), Tr::tr("Remove"),
                    this, [this, name] { m_draft.remove(name); });
        });
        QMetaObject::invokeMethod(
            line, [this, line] { ensureWidgetVisible(line, 0, 0); }, Qt::QueuedConnection);
        return line;
    }

    Session &m_session;
    Draft &m_draft;
    int m_maxRows;
    std::function<void(const std::string &)> m_edit;
    QBoxLayout *m_column;
    std::map<std::string, AttachmentRow *> m_rows;
};

} // namespace

QWidget *attachmentList(Session &session, const std::string &boxId, int maxRows,
                        std::function<void(const std::string &)> edit, QWidget *parent)
{
    return new AttachmentList(session, Draft::of(session, boxId), maxRows, std::move(edit), parent);
}

} // namespace vitrine::ui
