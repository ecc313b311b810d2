#include "screen/step_capture.h"

#include "core/log.h"

namespace vitrine {
namespace {

// An X client can stall the server for as long as it likes.
constexpr Millis beginDeadline = 1s;
constexpr Millis pictureDeadline = 10s;

} // namespace

StepCapture::StepCapture(EventLoop &loop, Boxes &boxes, Screens &screens)
    : m_loop(loop)
    , m_boxes(boxes)
    , m_screens(screens)
{}

void StepCapture::begin(const BoxPtr &box, const std::string &stepId, const std::function<void()> &ready)
{
    takeDue(box); // screend answers in order, so those pictures show nothing of this step
    const Result<Channel *> screend = box->screenOn ? m_boxes.screend(*box) : Error();
    if (!screend)
        return ready();
    (*screend)->call(screend::BeginStep{stepId}, beginDeadline, [ready](const Result<Empty> &) { ready(); });
}

void StepCapture::end(const BoxPtr &box, const std::string &stepId)
{
    const auto entry = m_settling.emplace(box->id, Settling{stepId});
    entry->second.timer =
        m_loop.after(settleTime, [this, box, entry] { take(box, m_settling.extract(entry).mapped().stepId); });
}

void StepCapture::settle(const BoxPtr &box, const std::function<void()> &done)
{
    takeDue(box);
    const auto found = m_inProgress.find(box->id);
    if (const auto waiting = found == m_inProgress.end() ? nullptr : found->second.lock())
        waiting->emplace_back(m_guard(done));
    else
        done();
}

void StepCapture::takeDue(const BoxPtr &box)
{
    while (const auto due = m_settling.extract(box->id))
        take(box, due.mapped().stepId);
}

void StepCapture::take(const BoxPtr &box, const std::string &stepId)
{
    const Result<Channel *> screend = box->screenOn ? m_boxes.screend(*box) : Error();
    if (!screend)
        return;
    auto inProgress = m_inProgress[box->id].lock();
    if (!inProgress) {
        m_inProgress[box->id] = inProgress = std::make_shared<std::vector<Registration>>();
        inProgress->emplace_back(m_guard([this, id = box->id] { m_inProgress.erase(id); }));
    }
    (*screend)->call(screend::EndStep{stepId}, pictureDeadline,
                     [this, box, stepId, inProgress](Result<screend::Picture> picture) {
                         if (picture && !picture->taken)
                             return;
                         Result<Screenshot> screenshot = picture ? screenshotFrom(picture.take()) : picture.error();
                         logFailure(screenshot);
                         if (screenshot)
                             m_screens.keep(box, stepId, screenshot.take(),
                                            [inProgress](const Result<Media> &kept) { logFailure(kept); });
                     });
}

} // namespace vitrine
