// Finds boxes and steps by their words. Steps are indexed in batches, later, so that no command waits for it.
#pragma once

#include "boxes/timeline.h"

namespace vitrine {

class Workers;
struct SearchRequest;
struct SearchResult;

class StepSearch
{
public:
    StepSearch(EventLoop &loop, Workers &workers, const DataFolder &folder, Database &database, Boxes &boxes,
               const Timeline &timeline);

    void find(const SearchRequest &request, const Done<SearchResult> &done);

private:
    void indexAfter(Millis delay);
    void index();

    EventLoop &m_loop;
    Workers &m_workers;
    std::string m_path;
    Database &m_database;
    const Timeline &m_timeline;
    std::vector<std::function<void()>> m_waiting; // for the index to be whole
    Registration m_boxChanged;
    Registration m_timer;
    Guard m_guard;
};

} // namespace vitrine
