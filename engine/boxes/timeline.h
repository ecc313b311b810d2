// Each box's steps with their pictures, and the person's notes on their way to the agent.
#pragma once

#include "boxes/boxes.h"
#include "protocol/event_types.h"

namespace vitrine {

class Timeline
{
public:
    Timeline(const Clock &clock, Database &database, Boxes &boxes, const ServedFiles &files);

    // Brings what the box's summary shows of its steps up to date after a restart.
    Result<void> restore(Box &box);

    // Stores the step, with its time and id. One without `ok` runs until it is given to finish().
    Result<Step> add(Box &box, Step step);
    void finish(Box &box, Step step);
    // For a box whose processes are gone.
    void failRunning(Box &box);
    // The picture also becomes the box's poster. Gives it with its URLs.
    Result<Media> attach(const BoxPtr &box, const std::string &stepId, const Media &media);

    Result<StepPage> page(const std::string &boxId, const std::string &cursor, int limit) const;
    Result<std::vector<Step>> running(const Box &box) const;
    Result<std::optional<Step>> stepOfJob(const Box &box, const std::string &jobId) const;

    Result<void> tellAgent(const Box &box, const std::string &message);
    // Each note is returned once.
    std::vector<HumanNote> takeNotes(const std::string &boxId);

    Signal<const StepEvent &> stepChanged;

private:
    Result<Step> withMedia(Step step) const;
    void announce(const Box &box, const Step &step) const;

    const Clock &m_clock;
    Database &m_database;
    Boxes &m_boxes;
    const ServedFiles &m_files;
};

} // namespace vitrine
