// Serves engines, and leaves when there is neither an engine nor a running box.
#pragma once

#include "keeper/kept_box.h"
#include "protocol/channel_server.h"

namespace vitrine::keeper {

class Keeper
{
public:
    // Picks up the boxes in the data folder.
    Keeper(Context &context, UniqueFd listener);

private:
    void serve(Channel &engine);
    Box &add(const std::string &id);
    Result<Box *> find(const std::string &id);
    void startBox(StartBox request, const Done<Limits> &done);
    void removeBox(const std::string &id, const Done<Empty> &done);
    void leaveIfIdle();

    Context &m_context;
    std::map<std::string, std::unique_ptr<Box>> m_boxes;
    ChannelServer m_engines;
    Registration m_firstEngineWait;
};

} // namespace vitrine::keeper
