#include "api/masked_operations.h"

#include "api/services.h"
#include "store/review_table.h"

namespace vitrine {
namespace {

std::vector<std::string_view> proseOf(const Route &route)
{
    if (route.name == operations::exec.name)
        return {}; // its note is masked together with its command
    if (route.name == operations::setClipboard.name)
        return {}; // pasting a secret is what it is for, and nothing of it is recorded
    if (route.name == operations::start.name)
        return {"goal", "name"};
    return {"goal", "note", "what", "message", "reason", "text"};
}

BoxPtr boxOf(Services &services, const Json &arguments)
{
    std::string id = arguments["id"].toString();
    if (const std::string &reviewId = arguments["reviewId"].toString(); id.empty() && !reviewId.empty())
        id = findReview(*services.database, reviewId).valueOr({}).value_or(ReviewCard()).boxId;
    return id.empty() ? nullptr : services.boxes.find(id).valueOr(nullptr);
}

Done<Reply> withMaskedError(const Masks &masks, Done<Reply> done)
{
    return [&masks, done = std::move(done)](Result<Reply> reply) {
        if (reply)
            return done(std::move(reply));
        Error error = reply.error();
        error.message = masks.apply(error.message);
        error.hint = masks.apply(error.hint);
        done(std::move(error));
    };
}

class MaskedRun
{
public:
    MaskedRun(Services &services, Operation &operation)
        : m_services(services)
        , m_prose(proseOf(operation.route))
        , m_run(std::move(operation.run))
    {}

    void operator()(Call call, const Json &arguments, Done<Reply> done) const
    {
        if (m_services.vault.hasValuesToMask()) {
            call.client = m_services.vault.masks().apply(call.client);
            done = withMaskedError(m_services.vault.masks(), std::move(done));
        }
        std::vector<std::string_view> names;
        RecordMasking::Texts texts;
        for (const std::string_view name : m_prose) {
            // The handler refuses a longer one.
            if (const std::string &text = arguments[name].toString(); !text.empty() && text.size() <= maxTextBytes) {
                names.push_back(name);
                texts.push_back(text);
            }
        }
        if (texts.empty())
            return m_run(call, arguments, std::move(done));
        m_services.masking.mask(
            boxOf(m_services, arguments), std::move(texts),
            [this, call, shown = arguments, names, done](Result<RecordMasking::Texts> result) mutable {
                const RecordMasking::Texts masked = TRY_ASYNC(done, std::move(result));
                for (std::size_t i = 0; i < names.size(); ++i)
                    shown.set(names[i], masked[i]);
                m_run(call, shown, done);
            });
    }

private:
    Services &m_services;
    std::vector<std::string_view> m_prose;
    decltype(Operation::run) m_run;
};

} // namespace

void maskOperations(OperationTable &table, Services &services)
{
    for (Operation &operation : table)
        operation.run = MaskedRun(services, operation);
}

} // namespace vitrine
