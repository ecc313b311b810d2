// vitrine review: reads and answers the agents' reviews without the app.
#include "cli/box_text.h"
#include "cli/engine_client.h"
#include "cli/verb.h"
#include "core/files.h"
#include "protocol/review_types.h"

namespace vitrine::cli {
namespace {

using Rows = std::vector<std::vector<std::string>>;

constexpr std::size_t uploadPieceBytes = 256 << 10;

// A box's id stands for its latest review.
Result<ReviewCard> findCard(Client &client, const std::string &id)
{
    for (ReviewCard &card : TRY(client.call(operations::reviews, {true})).reviews) {
        if (card.reviewId == id || card.boxId == id)
            return std::move(card);
    }
    return Error{ErrorCode::NotFound, concat("There is no review ", inQuotes(id), "."),
                 "Run vitrine review list --all."};
}

Result<AttachmentRef> uploadFile(Client &client, const std::string &boxId, const std::string &path)
{
    const UniqueFd file = TRY(openFile(path, O_RDONLY));
    const auto send = [&](const HttpConnection::Write &write) -> Result<void> {
        std::string piece(uploadPieceBytes, '\0');
        for (;;) {
            const ssize_t count = TEMP_FAILURE_RETRY(read(file.get(), piece.data(), piece.size()));
            if (count <= 0)
                return checked(count, "read it");
            TRY(write({piece.data(), std::size_t(count)}));
        }
    };
    const Result<Json> stored = client.upload(operations::attach, toJson(BoxRequest{boxId}), send);
    if (stored)
        return AttachmentRef{(*stored)["id"].toString()};
    Error error = stored.error();
    error.message.insert(0, inQuotes(path) + ": ");
    return error;
}

void printText(std::string_view text)
{
    printLine();
    for (const std::string_view line : split(text, '\n'))
        printLine("  " + oneLine(line, maxTextBytes));
}

void printLink(std::string_view title, const std::string &url)
{
    printLine(concat(title, ": ", oneLine(url, 2000)));
}

void printObserved(const Observed &observed)
{
    if (const std::optional<Changes> &changes = observed.changes) {
        printLine(
            concat("\nChanged files: ", changes->filesTotal, " (+", changes->additions, " -", changes->deletions, ')'));
        Rows files;
        for (const FileChange &file : changes->files)
            files.push_back(
                {std::string(nameOf(file.status)), concat('+', file.additions, " -", file.deletions), file.path});
        print(formatTable(files, "  "));
    }
    if (observed.tests && observed.tests->tests)
        printLine(concat("\nTests (", oneLine(observed.tests->summary, 80),
                         "): ", oneLine(observed.tests->tests->summary, 500)));
    for (const Media &recording : observed.recordings)
        printLink("Recording", recording.url);
}

class Review : public Verb
{
public:
    void describe(Syntax &syntax) override
    {
        syntax.takeWords("[list | show REVIEW | approve REVIEW | reject REVIEW]", m_words, 0, 2);
        syntax.flag("-a,--all", m_all, "list: also those that are answered or closed");
        syntax.add("-m,--message", "TEXT", &m_message, "approve, reject: what to tell the agent");
        syntax.add("--attach", "FILE", &m_files, "approve, reject: a picture or a screen recording to send with it");
        offerJson(syntax);
    }

    Result<int> run() override
    {
        const std::string action = m_words.empty() ? "list" : m_words.front();
        const bool namesOne = m_words.size() == 2 && !m_all;
        const bool saysSomething = !trimmed(m_message).empty() || !m_files.empty();
        if (action == "list" && m_words.size() < 2 && !saysSomething)
            return list();
        if (action == "show" && namesOne && !saysSomething)
            return show(m_words[1]);
        if (action == "reject" && namesOne && !saysSomething)
            return invalidArgument("The agent would not know what to change.",
                                   "Say it with --message, or show it with --attach.");
        if ((action == "approve" || action == "reject") && namesOne)
            return answer(m_words[1], action == "approve" ? Verdict::Approved : Verdict::ChangesRequested);
        return invalidArgument(
            concat("Cannot ", inQuotes(m_words.empty() ? action : join(m_words, " ")),
                   " with reviews, or not with these options."),
            "Run vitrine review list [--all], show REVIEW, or approve or reject REVIEW [--message TEXT].");
    }

private:
    Result<int> list() const
    {
        const ReviewList listed = TRY(TRY(personClient()).call(operations::reviews, {m_all}));
        if (printsJson())
            return printJson(toJson(listed)), 0;
        if (listed.reviews.empty())
            return printLine(m_all ? "There are no reviews." : "No review is waiting."), 0;
        Rows rows{{"REVIEW", "OUTCOME", "ASKED", "BOX", "WHAT"}};
        for (const ReviewCard &card : listed.reviews)
            rows.push_back({card.reviewId, std::string(nameOf(card.outcome)), ago(card.at), oneLine(card.boxName, 30),
                            oneLine(card.what, 60)});
        return print(formatTable(rows)), 0;
    }

    Result<int> show(const std::string &id) const
    {
        Client client = TRY(personClient());
        const ReviewCard card = TRY(findCard(client, id));
        const std::optional<Report> report =
            card.reportId.empty() ? std::nullopt : std::optional(TRY(client.call(operations::report, {card.reportId})));
        if (printsJson()) {
            Json shown = toJson(card);
            return printJson(report ? shown.set("report", toJson(*report)) : shown), 0;
        }
        print(formatTable({{"Review", card.reviewId},
                           {"Box", concat(card.boxId, " (", card.boxName, ')')},
                           {"Asked", ago(card.at)},
                           {"Outcome", std::string(nameOf(card.outcome))}}));
        printText(card.what);
        printLine();
        if (card.outcome == ReviewOutcome::Waiting)
            printLink("Try it",
                      !card.url.empty() ? card.url : TRY(client.call(operations::status, {card.boxId})).takeoverUrl);
        if (card.picture)
            printLink("Picture", card.picture->url);
        printObserved(card.observed);
        if (!report)
            return 0;
        printLine("\nAnswered " + ago(report->at));
        printText(report->message);
        for (const HumanAttachment &attachment : report->attachments)
            printLink(concat("Attached ", nameOf(attachment.kind)), attachment.url);
        return 0;
    }

    Result<int> answer(const std::string &id, Verdict verdict) const
    {
        Client client = TRY(personClient());
        const ReviewCard card = TRY(findCard(client, id));
        AnswerRequest request{card.reviewId, verdict, m_message};
        // Otherwise the engine refuses the answer, and says why.
        if (card.outcome == ReviewOutcome::Waiting) {
            for (const std::string &path : m_files)
                request.attachments.push_back(TRY(uploadFile(client, card.boxId, path)));
        }
        const Report report = TRY(client.call(operations::answer, request));
        if (printsJson())
            return printJson(toJson(report)), 0;
        return printLine(concat(verdict == Verdict::Approved ? "Approved " : "Requested changes to ",
                                oneLine(card.boxName, 60), '.')),
               0;
    }

    std::vector<std::string> m_words;
    std::vector<std::string> m_files;
    std::string m_message;
    bool m_all = false;
};

const RegisterVerb<Review> registered("review", "List, show, approve or reject the reviews that agents ask for");

} // namespace
} // namespace vitrine::cli
