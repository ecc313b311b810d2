#include "files/file_worker.h"

#include "core/text.h"
#include "core/unix_socket.h"
#include "screen/socket_stream.h"

namespace vitrine {
namespace {

Error abandoned()
{
    return {ErrorCode::Unavailable, "The caller left before the transfer was complete."};
}

} // namespace

FileWorker::FileWorker(EventLoop &loop, BoxPtr box, Plan plan)
    : m_loop(loop)
    , m_box(std::move(box))
    , m_statusAtStart(m_box->status)
    , m_plan(std::move(plan))
    , m_allowance(m_plan.task.limits.streamBytes())
{}

FileWorker::~FileWorker()
{
    end(abandoned());
}

void FileWorker::start(EventLoop &loop, Boxes &boxes, const BoxPtr &box, Plan plan,
                       const Done<std::shared_ptr<FileWorker>> &done)
{
    const auto worker = std::make_shared<FileWorker>(loop, box, std::move(plan));
    worker->waitUntil(
        [&head = worker->m_head] { return head.has_value(); },
        [worker, done] { done(worker->m_failure ? Result<std::shared_ptr<FileWorker>>(*worker->m_failure) : worker); });
    if (const Result<void> launched = worker->launch(boxes); !launched)
        worker->fail(launched.error());
}

Result<void> FileWorker::launch(Boxes &boxes)
{
    auto [ours, theirs] = TRY(makeSocketPair());
    m_socket = TRY(socketStream(m_loop, std::move(ours), {}));
    m_whenCancelled = m_plan.cancellation.whenCancelled([this] { fail(abandoned()); });
    boxd::StartFileWorker request{m_plan.task.action == boxd::FileAction::Unsaved};
    request.attached.fds.push_back(std::move(theirs));
    expectProgress();
    const auto answered = [this](const Result<boxd::FileWorkerStarted> &answer) {
        if (m_failure)
            return;
        if (!answer)
            return fail(answer.error());
        if (!answer->started) {
            m_head.emplace();
            m_summary = Json::object();
            return settle();
        }
        std::string task;
        appendRecord(task, RecordType::Head, m_plan.task.encoded());
        send(std::move(task), [this] { listen(); });
    };
    TRY(boxes.fileReader(*m_box))->call(std::move(request), m_plan.patience + 1s, m_guard(answered));
    return {};
}

void FileWorker::read(Done<std::string> done)
{
    // The last bytes wait for End, so that whoever has them all knows that the task is done.
    const auto isMet = [this] {
        const bool isLast = m_plan.output == Content::Bytes && !m_head->isFolder && m_outputBytes == m_head->bytes;
        return m_summary || (!m_output.empty() && !isLast);
    };
    waitUntil(isMet, [this, done = std::move(done)] {
        if (m_failure && m_plan.output == Content::Bytes)
            return done(*m_failure);
        if (m_failure && !m_summary) {
            appendRecord(m_output, RecordType::Failure, errorToJson(*m_failure).dump());
            m_summary.emplace();
        }
        done(std::exchange(m_output, {}));
    });
    if (m_failure || isMet())
        settle();
    else
        listen();
}

void FileWorker::finish(const Done<Json> &done)
{
    waitUntil([this] { return m_summary.has_value(); },
              [self = shared_from_this(), done] {
                  done(self->m_failure ? Result<Json>(*self->m_failure) : *self->m_summary);
              });
    if (m_failure || m_summary)
        settle();
    else if (m_plan.upload)
        sendUpload();
    else
        listen();
}

void FileWorker::sendUpload()
{
    m_deadline.reset(); // the server has its own for a client that pauses
    m_plan.upload->read(m_guard([this](Result<std::string> piece) {
        if (m_failure)
            return;
        if (const Result<void> allowed = piece ? m_plan.mayGoOn() : piece.error(); !allowed)
            return fail(allowed.error());
        if (!piece->empty() && m_plan.input == Content::Records)
            return send(piece.take(), [this] { sendUpload(); });
        // Records that have ended as they should are not read any further; the others fail on this.
        const bool isLast = piece->empty();
        std::string records;
        if (m_plan.input == Content::Records)
            appendRecord(records, RecordType::Failure, errorToJson(brokenStream("it has no end")).dump());
        else
            appendRecord(records, isLast ? RecordType::End : RecordType::Data, *piece);
        send(std::move(records), [this, isLast] { isLast ? listen() : sendUpload(); });
    }));
}

// A worker that takes no more has said why, or has died.
void FileWorker::send(std::string bytes, const std::function<void()> &next)
{
    expectProgress();
    m_socket->write({std::move(bytes)}, [this, next](const Result<void> &sent) { sent ? next() : listen(); });
}

void FileWorker::listen()
{
    expectProgress();
    m_socket->read([this](Result<std::optional<MessageStream::Message>> message) {
        if (!message || !*message) {
            return fail(
                {ErrorCode::Unavailable, "The box's file worker ended before it was done.",
                 "Something in the box killed it, or the box ran out of memory or has ended. Check its status."});
        }
        const std::string &bytes = (*message)->bytes;
        m_allowance -= std::int64_t(bytes.size());
        const Result<void> taken = m_allowance < 0 ? m_plan.task.limits.check(INT64_MAX, 0)
                                                   : m_reader.feed(bytes, [this](const Record &r) { return take(r); });
        if (!taken)
            fail(taken.error());
        else if (m_isMet())
            settle();
        else
            listen();
    });
}

Result<void> FileWorker::take(const Record &record)
{
    if (record.type == RecordType::Failure)
        return record.failure();
    if ((record.type == RecordType::Head) == m_head.has_value())
        return brokenStream("a record is out of place");
    if (m_plan.output == Content::Records)
        appendRecord(m_output, record.type, record.payload);
    if (record.type == RecordType::Head) {
        m_head = TRY(fromJson<StreamHead>(TRY(record.json())));
    } else if (record.type == RecordType::End) {
        m_summary = TRY(record.json());
    } else if (m_plan.output == Content::Bytes && record.type == RecordType::Data) {
        m_output += record.payload;
        m_outputBytes += std::int64_t(record.payload.size());
        if (!m_head->isFolder && m_outputBytes > m_head->bytes)
            return brokenStream("a file is longer than it was said to be");
    } else if (m_plan.output != Content::Records) {
        return brokenStream("a record is out of place");
    }
    return {};
}

void FileWorker::waitUntil(std::function<bool()> isMet, std::function<void()> proceed)
{
    m_isMet = std::move(isMet);
    m_proceed = std::move(proceed);
}

void FileWorker::expectProgress()
{
    m_deadline = m_loop.after(m_plan.patience, [this] {
        fail({ErrorCode::Unavailable, "The box does not answer.", "Check its status; it may be too busy, or hung."});
    });
}

void FileWorker::fail(const Error &error)
{
    if (m_failure)
        return;
    const Result<void> running = requireRunning(*m_box);
    m_failure = running || m_box->status == m_statusAtStart ? error : running.error();
    m_socket.reset();
    settle();
}

void FileWorker::settle()
{
    const auto self = shared_from_this();
    m_deadline.reset();
    if (m_failure || m_summary) {
        m_whenCancelled.reset();
        end(m_failure ? *m_failure : Result<void>());
    }
    if (const auto proceed = std::exchange(m_proceed, nullptr))
        proceed();
}

void FileWorker::end(const Result<void> &outcome)
{
    if (const auto ended = std::exchange(m_plan.ended, nullptr))
        ended(outcome);
}

} // namespace vitrine
