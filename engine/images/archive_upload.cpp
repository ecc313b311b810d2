#include "images/archive_upload.h"

#include "core/files.h"
#include "core/text.h"
#include "core/workers.h"
#include "images/digest.h"
#include "images/image_shelf.h"
#include "layers/tree_size.h"

namespace vitrine {
namespace {

struct Receiver : std::enable_shared_from_this<Receiver>
{
    Result<void> requireRoom(std::int64_t moreBytes) const
    {
        if (bytes + moreBytes > limits.maxBytes) {
            return Error{ErrorCode::TooLarge,
                         concat("The archive is larger than ", limits.maxBytes >> 20U, " MiB (maxImageMb)."),
                         "Raise that setting, or make the archive smaller."};
        }
        return TRY(DiskSpace::of(pathOfFd(file.get()))).requireRoom(limits.reserveBytes, moreBytes);
    }

    Result<void> store(std::string_view piece)
    {
        TRY(requireRoom(std::int64_t(piece.size())));
        bytes += std::int64_t(piece.size());
        digester.add(piece);
        return writeAll(file.get(), piece);
    }

    void readNext()
    {
        body->read([self = shared_from_this()](Result<std::string> read) {
            std::string piece = TRY_ASYNC(self->done, std::move(read));
            if (piece.empty())
                return self->finish();
            self->workers->run<void>([self, piece = std::move(piece)] { return self->store(piece); },
                                     [self](const Result<void> &stored) {
                                         TRY_ASYNC(self->done, stored);
                                         self->readNext();
                                     });
        });
    }

    void finish()
    {
        if (bytes == 0)
            return done(invalidArgument("The archive is empty.", "Send it as the request's body."));
        done(ReceivedArchive{TRY_ASYNC(done, std::move(reader)), digester.finish()});
    }

    Workers *workers = nullptr;
    std::shared_ptr<ByteSource> body;
    BuildOrder limits;
    UniqueFd file;
    Result<UniqueFd> reader = UniqueFd();
    Digester digester;
    std::int64_t bytes = 0;
    Done<ReceivedArchive> done;
};

} // namespace

void receiveArchive(ImageShelf &shelf, Workers &workers, const Upload &upload, const Done<ReceivedArchive> &done)
{
    const auto receiver = std::make_shared<Receiver>();
    receiver->workers = &workers;
    receiver->body = upload.body;
    receiver->limits = shelf.order(BuildAction::Import);
    receiver->done = done;
    if (!upload.body)
        return receiver->finish();
    receiver->file = TRY_ASYNC(done, openFile(TRY_ASYNC(done, shelf.writableRange()), O_TMPFILE | O_WRONLY));
    receiver->reader = openFile(pathOfFd(receiver->file.get()), O_RDONLY);
    TRY_ASYNC(done, receiver->requireRoom(upload.announcedBytes));
    receiver->readNext();
}

} // namespace vitrine
