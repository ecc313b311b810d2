#include "ui/markup/delivery.h"

#include "ui/markup/draft.h"
#include "ui/session/session.h"
#include "ui/text/plain.h"
#include "ui/text/tr.h"

#include <QBuffer>
#include <QFile>
#include <QNetworkAccessManager>
#include <QNetworkReply>

namespace vitrine::ui {
namespace {

constexpr int stalledMs = 120'000; // the engine decodes all of a recording before it answers

// Uploads the attachments one after another, then sends the words that name them.
class Delivery : public QObject
{
public:
    // An empty `reviewId` makes it a note.
    Delivery(Session &session, std::string boxId, std::string reviewId, Verdict verdict)
        : QObject(&Draft::of(session, boxId))
        , m_session(session)
        , m_draft(Draft::of(session, boxId))
        , m_boxId(std::move(boxId))
        , m_answer{std::move(reviewId), verdict}
    {
        m_draft.setSending(true);
        m_waiting = connect(&m_draft, &Draft::changed, this, &Delivery::beginWhenSettled);
        beginWhenSettled();
    }

private:
    void beginWhenSettled()
    {
        if (m_draft.isSettled() && disconnect(m_waiting))
            sendNext();
    }

    // The session's client follows the person to another engine, which is to get none of this.
    bool endsWithoutItsEngine()
    {
        if (m_session.inventory().find(m_boxId))
            return false;
        finish(
            Error{ErrorCode::NotFound, Tr::tr("This engine has no box %1.").arg(plainLine(m_boxId, 60)).toStdString()});
        return true;
    }

    void sendNext()
    {
        if (endsWithoutItsEngine())
            return;
        if (m_answer.attachments.size() >= m_draft.items().size())
            return sendWords();
        const DraftItem &item = m_draft.items()[m_answer.attachments.size()];
        if (item.kind == AttachmentKind::Recording)
            return upload(new QFile(m_draft.videoFile(item.name), this), {});
        m_draft.withFrame(item.name, this, [this, marks = item.marks](const QImage &frame) -> Draft::Afterwards {
            QBuffer png;
            markedPicture(frame, marks).save(&png, "PNG");
            return [this, marks, bytes = png.data()] {
                auto *body = new QBuffer(this);
                body->setData(bytes);
                upload(body, labelsOf(marks));
            };
        });
    }

    void upload(QIODevice *body, const std::vector<std::string> &labels)
    {
        if (endsWithoutItsEngine())
            return;
        if (!body->open(QIODevice::ReadOnly) || body->size() == 0) {
            return finish(
                Error{ErrorCode::NotFound, Tr::tr("The file of attachment %1 is lost. Remove that attachment.")
                                               .arg(m_answer.attachments.size() + 1)
                                               .toStdString()});
        }
        if (!m_network)
            m_network = makeNetworkManager(this);
        QNetworkRequest request = m_session.client().request(operations::attach, toJson(BoxRequest{m_boxId}));
        request.setHeader(QNetworkRequest::ContentTypeHeader, "application/octet-stream");
        request.setTransferTimeout(stalledMs);
        QNetworkReply *reply = m_network->post(request, body);
        body->setParent(reply);
        connect(reply, &QNetworkReply::finished, this, [this, reply, labels] {
            const auto fail = [this](const Error &why) { finish(why); };
            const HumanAttachment kept = TRY_ASYNC(fail, fromJson<HumanAttachment>(TRY_ASYNC(fail, answerOf(*reply))));
            m_answer.attachments.push_back({kept.id, labels});
            sendNext();
        });
    }

    void sendWords()
    {
        m_answer.message = m_draft.message().trimmed().toStdString();
        const auto done = [this](const auto &result) { finish(result ? Result<void>() : result.error()); };
        if (m_answer.reviewId.empty())
            m_session.client().call(operations::note, {m_boxId, m_answer.message, m_answer.attachments}, this, done);
        else
            m_session.client().call(operations::answer, m_answer, this, done);
    }

    void finish(const Result<void> &sent)
    {
        if (sent)
            m_draft.clear();
        m_draft.setSending(false);
        if (!sent) {
            Error why = sent.error();
            why.message = Tr::tr("Nothing was sent, and your draft is kept. %1")
                              .arg(QString::fromStdString(why.message))
                              .toStdString();
            emit m_session.refused(why);
        }
        deleteLater();
    }

    Session &m_session;
    Draft &m_draft;
    std::string m_boxId;
    AnswerRequest m_answer;
    QMetaObject::Connection m_waiting;
    QNetworkAccessManager *m_network = nullptr;
};

} // namespace

void sendAsNote(Session &session, const std::string &boxId)
{
    sendAsAnswer(session, boxId, {}, {});
}

void sendAsAnswer(Session &session, const std::string &boxId, const std::string &reviewId, Verdict verdict)
{
    if (!Draft::of(session, boxId).isSending())
        new Delivery(session, boxId, reviewId, verdict); // the draft owns it
}

} // namespace vitrine::ui
