// Connects the engine to a server inside a box.
#pragma once

#include "boxes/boxes.h"

#include <list>

namespace vitrine {

class BoxPorts
{
public:
    BoxPorts(EventLoop &loop, Boxes &boxes);

    // A connected, non-blocking socket to `port` at the box's 127.0.0.1, or else at its ::1. A frozen box is woken.
    // Fails with NotFound where nothing listens.
    void connect(const BoxPtr &box, int port, const Done<UniqueFd> &done);

private:
    struct Attempt
    {
        UniqueFd socket;
        Registration settled;
        Registration deadline;
    };

    void dial(const BoxPtr &box, bool ipv6, int port, const Done<UniqueFd> &done);
    void await(UniqueFd socket, int port, const Done<UniqueFd> &done);

    EventLoop &m_loop;
    Boxes &m_boxes;
    std::list<Attempt> m_attempts;
};

} // namespace vitrine
