// What the person has written, marked and recorded for one box and not sent yet. It is kept on the disk.
#pragma once

#include "protocol/step_types.h"
#include "ui/markup/marks.h"

#include <QDir>
#include <QObject>
#include <QSet>
#include <QThreadPool>
#include <QTimer>

#include <functional>

namespace vitrine::ui {

class Session;

struct DraftItem
{
    std::string name;
    AttachmentKind kind = AttachmentKind::Picture;
    Marks marks; // apart from the picture until it is sent, so that they can be undone
    int seconds = 0;
    bool hasVoice = false;
    void describe(Fields &f);
};

class Draft : public QObject
{
    Q_OBJECT

public:
    static constexpr std::size_t maxItems = 10; // what the engine takes at once

    // A box has one draft, for its review and for notes alike. It lives as long as the session.
    static Draft &of(Session &session, const std::string &boxId);
    Draft(const std::string &boxId, QObject *parent);
    ~Draft() override;

    QString message() const { return QString::fromStdString(m_content.message); }
    const std::vector<DraftItem> &items() const { return m_content.items; }
    const DraftItem *find(const std::string &name) const;
    bool isEmpty() const { return items().empty() && message().trimmed().isEmpty(); }

    void setMessage(const QString &message);
    // `frame` is the picture without its marks, or the first of a recording. Returns the item's name.
    std::string add(DraftItem item, const QImage &frame);
    void replace(const DraftItem &item);
    void remove(const std::string &name);
    void clear();

    QString videoFile(const std::string &name) const;
    // Reads an item's picture and gives it to `work`, both on another thread. What that returns runs on this one,
    // unless `context` has gone. The picture is null if its file is lost.
    using Afterwards = std::function<void()>;
    void withFrame(const std::string &name, QObject *context, std::function<Afterwards(const QImage &)> work);

    // A recording is unfinished while its file is being written.
    void setUnfinished(const std::string &name, bool unfinished);
    bool isUnfinished(const std::string &name) const { return m_unfinished.contains(QString::fromStdString(name)); }
    bool isSettled() const { return m_unfinished.isEmpty(); }
    // Nothing may be edited while it is on its way.
    void setSending(bool sending);
    bool isSending() const { return m_isSending; }
    // Why the last change is not on the disk. Empty if it is.
    QString problem() const { return m_problem; }

signals:
    void changed();
    void itemsChanged();
    // The last chance to add what is being typed or recorded.
    void aboutToSend();

private:
    struct Content
    {
        std::string message;
        std::vector<DraftItem> items;
        void describe(Fields &f);
    };

    QString frameFile(const std::string &name) const;
    void load();
    void save();
    void write(std::function<Result<void>()> work);
    void noteChange(bool ofItems);

    QDir m_folder;
    Content m_content;
    QSet<QString> m_unfinished;
    bool m_isSending = false;
    QString m_problem;
    QTimer m_saveSoon;
    QThreadPool m_disk; // one thread, so in order. Last, as its destructor waits for work that refers to this object
};

} // namespace vitrine::ui
