// The boxes' screens: pictures of them, and connections for viewers.
#pragma once

#include "boxes/keeper_link.h"
#include "boxes/timeline.h"
#include "core/streams.h"
#include "protocol/screend_messages.h"
#include "store/served_files.h"

namespace vitrine {

struct ScreenView
{
    Screenshot screenshot;
    int windows = 0;
    ScreenPoint origin;
    std::vector<WindowInfo> windowList;
};

class Screens
{
public:
    // Long enough for the X server to start on a busy machine.
    static constexpr Millis usualDeadline = 30s;
    static constexpr std::string_view crashNotice =
        "The screen crashed, which closed its windows. It starts again, empty, when it is next used.";

    Screens(EventLoop &loop, KeeperLink &keeper, Boxes &boxes, Timeline &timeline, ServedFiles &files);

    // These four start the screen if it is off.
    void whenOn(const BoxPtr &box, const Done<Channel *> &done);
    template<class Request>
    void ask(const BoxPtr &box, Request request, const Done<typename Request::Reply> &done,
             Millis deadline = usualDeadline)
    {
        whenOn(box, [box, request = std::move(request), done, deadline](const Result<Channel *> &channel) {
            TRY_ASYNC(done, channel)->call(request, deadline, [box, done](Result<typename Request::Reply> reply) {
                done(reply ? std::move(reply) : explain(*box, reply.error()));
            });
        });
    }
    // For `window`, see screend::TakePicture.
    void look(const BoxPtr &box, const Done<ScreenView> &done, std::optional<std::string> window = {});
    // RFB, for one viewer.
    void openViewer(const BoxPtr &box, const Done<std::shared_ptr<MessageStream>> &done);

    // Stops the input that is under way, and lets go of every key and button.
    void releaseInput(const BoxPtr &box);

    // Stores the picture as a step's.
    void keep(const BoxPtr &box, const std::string &stepId, Screenshot screenshot, const Done<Media> &done);

    // How many viewers a box has, each time that changes.
    Signal<const BoxPtr &, int> viewersChanged;
    int viewerCount(const Box &box) const;

private:
    static Error explain(const Box &box, const Error &error);
    Registration countViewer(const BoxPtr &box);

    EventLoop &m_loop;
    KeeperLink &m_keeper;
    Boxes &m_boxes;
    Timeline &m_timeline;
    ServedFiles &m_files;
    std::map<std::string, int> m_viewers;
    Guard m_guard;
};

// Checks that what came out of the screen's sandbox is two PNG files, the first of the size that it claims.
Result<Screenshot> screenshotFrom(screend::Picture picture);

} // namespace vitrine
