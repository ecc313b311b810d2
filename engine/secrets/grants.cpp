#include "secrets/grants.h"

#include "core/log.h"
#include "core/text.h"
#include "protocol/boxd_messages.h"

#include <set>

namespace vitrine {
namespace {

// The kernel usually allows 2 MiB for a program's arguments and environment together. Beyond that nothing would start.
constexpr std::size_t maxKbInOneBox = 1024;
constexpr Millis boxPatience = 30s;

std::vector<std::string> sortedUnion(const std::vector<std::string> &names, const std::vector<std::string> &more = {})
{
    std::set<std::string> all(names.begin(), names.end());
    all.insert(more.begin(), more.end());
    return {all.begin(), all.end()};
}

} // namespace

Grants::Grants(Vault &vault, LifeCycle &lifeCycle, Boxes &boxes, Timeline &timeline)
    : m_vault(vault)
    , m_lifeCycle(lifeCycle)
    , m_boxes(boxes)
    , m_timeline(timeline)
{}

void Grants::start(const StartRequest &request, const Requester &requester, const Done<StartResult> &done)
{
    if (request.secrets.empty())
        return m_lifeCycle.start(request, requester, done);
    fetch(request.secrets, {}, requester.actor, [this, request, requester, done](Result<StringMap> fetched) {
        const StringMap values = TRY_ASYNC(done, std::move(fetched));
        m_lifeCycle.start(request, requester, [this, values, requester, done](Result<StartResult> started) {
            const std::string id = TRY_ASYNC(done, std::move(started)).id;
            const BoxPtr box = TRY_ASYNC(done, m_boxes.find(id));
            give(box, values, requester.actor, [this, box, requester, done](const Result<void> &given) {
                if (given)
                    return done(m_boxes.details(*box));
                m_lifeCycle.stop(box, requester.actor, [given, done](const Result<void> &stopped) {
                    logFailure(stopped);
                    done(given.error());
                });
            });
        });
    });
}

void Grants::grant(const GrantRequest &request, Actor actor, const Done<GrantResult> &done)
{
    if (request.names.empty())
        return done(invalidArgument(R"("names" is empty.)", "Name the secrets to give."));
    const BoxPtr box = TRY_ASYNC(done, m_boxes.findRunning(request.id));
    TRY_ASYNC(done, requireControl(*box, actor));
    fetch(request.names, box->secrets, actor, [this, box, actor, done](Result<StringMap> values) {
        give(box, TRY_ASYNC(done, std::move(values)), actor, [box, done](const Result<void> &given) {
            TRY_ASYNC(done, given);
            done(GrantResult{{}, box->secrets});
        });
    });
}

Result<void> Grants::checkAllowed(const std::vector<std::string> &names, Actor actor) const
{
    for (const std::string &name : names) {
        if (!TRY(m_vault.find(name)).grantable && actor != Actor::Human) {
            return Error{ErrorCode::Forbidden, concat("Only the person can give ", inQuotes(name), " to a box."),
                         "Ask them to give it to your box, or to mark it grantable."};
        }
    }
    return {};
}

void Grants::fetch(const std::vector<std::string> &names, const std::vector<std::string> &held, Actor actor,
                   const Done<StringMap> &done)
{
    TRY_ASYNC(done, checkAllowed(names, actor));
    m_vault.read(sortedUnion(names), [this, names, held, actor, done](Result<StringMap> values) {
        // Again, as the person may have changed a secret while the store was being read.
        TRY_ASYNC(done, checkAllowed(names, actor));
        std::size_t bytes = 0;
        for (const std::string &name : sortedUnion(names, held))
            bytes += name.size() + m_vault.bytesOf(name);
        if (bytes > maxKbInOneBox << 10U) {
            return done(Error{ErrorCode::TooLarge,
                              concat("The box would hold ", bytes, " bytes of secrets; its environment has room for ",
                                     maxKbInOneBox, " KB."),
                              "Give it only those that it needs."});
        }
        done(std::move(values));
    });
}

void Grants::give(const BoxPtr &box, StringMap values, Actor actor, const Done<void> &done)
{
    std::vector<std::string> names;
    for (const auto &[name, value] : values)
        names.push_back(name);
    const auto record = [this, box, names = sortedUnion(names), actor, done](const Result<Empty> &given) {
        TRY_ASYNC(done, given);
        box->secrets = sortedUnion(box->secrets, names);
        logFailure(m_timeline.add(*box, {.kind = StepKind::Grant,
                                         .actor = actor,
                                         .note = "Gave the box secrets",
                                         .summary = join(names, ", "),
                                         .ok = true}));
        done(m_boxes.save(box));
    };
    TRY_ASYNC(done, m_boxes.boxd(*box))->call(boxd::GiveSecrets{std::move(values)}, boxPatience, record);
}

} // namespace vitrine
