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
};

class Screens
{
public:
    Screens(EventLoop &loop, KeeperLink &keeper, Boxes &boxes, Timeline &timeline, ServedFiles &files);

    // These two start the screen if it is off.
    void look(const BoxPtr &box, const Done<ScreenView> &done);
    // RFB, for one viewer.
    void openViewer(const BoxPtr &box, const Done<std::shared_ptr<MessageStream>> &done);

    // Stores the picture as a step's.
    void keep(const BoxPtr &box, const std::string &stepId, Screenshot screenshot, const Done<Media> &done);

    // How many viewers a box has, each time that changes.
    Signal<const BoxPtr &, int> viewersChanged;
    int viewerCount(const Box &box) const;

private:
    void whenOn(const BoxPtr &box, const Done<Channel *> &done);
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
