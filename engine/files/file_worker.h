// The engine's end of one task on a box's files. It holds one piece at a time, and believes nothing that it reads.
#pragma once

#include "boxes/boxes.h"
#include "core/cancellation.h"
#include "core/streams.h"
#include "protocol/file_messages.h"
#include "protocol/file_stream.h"

namespace vitrine {

// As a source it gives what lies between the worker's Head and End. One call at a time.
class FileWorker : public ByteSource, public std::enable_shared_from_this<FileWorker>
{
public:
    enum class Content { None, Bytes, Records };
    struct Plan
    {
        boxd::FileTask task;
        Content output = Content::None;
        std::shared_ptr<ByteSource> upload;
        Content input = Content::None;
        std::function<Result<void>()> mayGoOn; // asked before each piece of the upload
        Millis patience = 120s;                // with a box that neither takes nor gives anything
        Cancellation cancellation;
        std::function<void(const Result<void> &)> ended; // once, also when it is destroyed first
    };

    // Done once the worker has accepted the task. A task of Unsaved in an empty /work ends at once, with no summary.
    static void start(EventLoop &loop, Boxes &boxes, const BoxPtr &box, Plan plan,
                      const Done<std::shared_ptr<FileWorker>> &done);
    FileWorker(EventLoop &loop, BoxPtr box, Plan plan);
    ~FileWorker() override;

    const StreamHead &head() const { return *m_head; }
    // Records end in End or Failure, so reading them never fails.
    void read(Done<std::string> done) override;
    // Sends the upload, if there is one, and waits for End.
    void finish(const Done<Json> &done);
    const Json &summary() const { return *m_summary; }

private:
    Result<void> launch(Boxes &boxes);
    void waitUntil(std::function<bool()> isMet, std::function<void()> proceed);
    void listen();
    Result<void> take(const Record &record);
    void sendUpload();
    void send(std::string bytes, const std::function<void()> &next);
    void expectProgress();
    void fail(const Error &error);
    void settle();
    void end(const Result<void> &outcome);

    EventLoop &m_loop;
    BoxPtr m_box;
    BoxState m_statusAtStart; // an interrupted box can be read too
    Plan m_plan;
    std::shared_ptr<MessageStream> m_socket;
    RecordReader m_reader;
    std::int64_t m_allowance; // of bytes from the box
    std::int64_t m_outputBytes = 0;

    std::optional<StreamHead> m_head;
    std::string m_output;
    std::optional<Json> m_summary;
    std::optional<Error> m_failure;

    std::function<bool()> m_isMet;
    std::function<void()> m_proceed;
    Registration m_deadline;
    Registration m_whenCancelled;
    Guard m_guard;
};

} // namespace vitrine
