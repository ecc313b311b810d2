#include "api/binder.h"

namespace vitrine {
namespace {

template<class Stream>
void tieTo(std::shared_ptr<Stream> &stream, std::shared_ptr<Registration> hold)
{
    const auto both =
        std::make_shared<std::pair<std::shared_ptr<Registration>, std::shared_ptr<Stream>>>(std::move(hold), stream);
    stream = std::shared_ptr<Stream>(both, stream.get());
}

// Those of a report come first, then those of the notes.
std::vector<std::string> attachmentsIn(const Json &result)
{
    std::vector<std::string> ids;
    const auto addFrom = [&ids](const Json &message) {
        for (const Json &attachment : message["attachments"].items())
            ids.push_back(attachment["id"].toString());
    };
    addFrom(result);
    addFrom(result["report"]);
    for (const Json &note : result["fromHuman"].items())
        addFrom(note);
    return ids;
}

} // namespace

Visit::Visit(Services &services, const Call &call, std::string boxId, bool isTool, const Description &description)
    : m_services(services)
    , m_role(call.role)
    , m_overMcp(call.overMcp)
    , m_cancellation(call.cancellation)
    , m_boxId(std::move(boxId))
{
    const bool concernsBox = !m_boxId.empty() && call.role != Role::Anyone;
    const BoxPtr box = concernsBox ? services.boxes.find(m_boxId).valueOr(nullptr) : nullptr;
    if (!box)
        return;
    const Requester requester = requesterOf(call);
    if (description.reach == Description::IntoBox)
        m_hold = services.boxes.hold(box, requester.actor);
    if (isTool && description.effect != Description::Reads && requireRunning(*box))
        m_presence = services.boxes.noteAgentCall(box, requester);
}

// A note is given out once, so it goes neither to the person's own app nor to a caller that has left.
std::vector<HumanNote> Visit::takeNotes()
{
    if (m_role != Role::Agent || m_cancellation.isCancelled())
        return {};
    return m_services.timeline.takeNotes(m_boxId);
}

void Visit::finish(Result<Reply> reply, const Done<Reply> &done)
{
    if (reply && m_hold && reply->download)
        tieTo(reply->download->body, m_hold);
    if (reply && m_hold && reply->webSocket)
        tieTo(reply->webSocket->stream, m_hold);
    m_hold.reset();
    m_presence.reset();

    const std::vector<std::string> attachments =
        reply && m_overMcp ? attachmentsIn(reply->json) : std::vector<std::string>();
    if (attachments.empty())
        return done(std::move(reply));
    // The words go out even if the pictures cannot be read.
    m_services.attachments.imagesOf(
        attachments, [shown = reply.take(), done](const Result<std::vector<ModelPicture>> &images) mutable {
            for (ModelPicture &image : images.valueOr({}))
                shown.images.push_back({std::move(image.mimeType), std::move(image.bytes)});
            done(std::move(shown));
        });
}

} // namespace vitrine
