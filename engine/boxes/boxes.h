// The boxes that the engine knows: who is doing what in each, and the channels into them.
#pragma once

#include "core/data_folder.h"
#include "core/notify.h"
#include "protocol/channel.h"
#include "store/box_table.h"

namespace vitrine {

class Links;
class ServedFiles;

// Who asks for something to be done in a box.
struct Requester
{
    Actor actor = Actor::Agent;
    std::string client;
};

// A stopped box is only a row. Asynchronous work holds a BoxPtr, and checks the status again when it goes on.
struct Box : BoxRow
{
    bool screenOn = false;
    std::optional<PendingReview> review;
    std::vector<std::pair<std::string, Activity>> activities; // by step, oldest first

    int agentCalls = 0;
    bool agentIsWorking = false;
    Registration agentIdleTimer;

    std::unique_ptr<Channel> boxd;
    std::unique_ptr<Channel> screend;
};
using BoxPtr = std::shared_ptr<Box>;

class Boxes
{
public:
    static constexpr std::chrono::days stoppedAreListedFor{7};

    Boxes(EventLoop &loop, DataFolder folder, Database &database, const Links &links, const ServedFiles &files);

    // Those that an earlier engine left not stopped.
    Result<void> load();
    void add(const BoxPtr &box);
    // Stores the box and tells the listeners. A stopped box is then let go of.
    Result<void> save(const BoxPtr &box);

    Result<BoxPtr> find(const std::string &id) const;
    Result<BoxPtr> findRunning(const std::string &id) const;
    std::vector<BoxPtr> notStopped() const;
    std::size_t countNotStopped() const { return m_boxes.size(); }
    Result<BoxList> list(bool withStopped) const;
    BoxSummary summary(const Box &box) const;
    StartResult details(const Box &box) const;

    // The agent counts as working while the returned object lives, and for a while after.
    std::shared_ptr<Registration> noteAgentCall(const BoxPtr &box, const Requester &requester);

    // Each stays valid until the engine's loop turns.
    Result<Channel *> boxd(Box &box);
    Result<Channel *> screend(Box &box);
    // A connection of the caller's own. Whatever it has asked boxd for ends with it.
    Result<std::unique_ptr<Channel>> ownBoxdChannel(const Box &box) const;

    Signal<const Box &> changed;

private:
    Result<std::unique_ptr<Channel>> connect(const Box &box, const std::string &path, std::string peer,
                                             std::size_t maxFrameBytes) const;
    Channel *replace(std::unique_ptr<Channel> &closed, std::unique_ptr<Channel> fresh);

    EventLoop &m_loop;
    DataFolder m_folder;
    Database &m_database;
    const Links &m_links;
    const ServedFiles &m_files;
    std::map<std::string, BoxPtr> m_boxes;
    Guard m_guard;
};

// BoxStopped unless the box is ready.
Result<void> requireRunning(const Box &box);
// TakenOver for an agent while the person has the box.
Result<void> requireControl(const Box &box, Actor actor);

} // namespace vitrine
