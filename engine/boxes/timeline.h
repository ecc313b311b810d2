// Each box's steps with their pictures, and the person's notes on their way to the agent.
#pragma once

#include "boxes/boxes.h"
#include "protocol/event_types.h"

namespace vitrine {

class Timeline
{
public:
    Timeline(const Clock &clock, Database &database, Boxes &boxes, const ServedFiles &files, const Links &links);

    // Brings what the box's summary shows of its steps up to date after a restart.
    Result<void> restore(Box &box);

    // Stores the step, with its time and id. One without `ok` runs until it is given to finish().
    Result<Step> add(Box &box, Step step);
    // For a report or a note. `alongside` is given the step, and what it stores is stored with it or not at all.
    Result<Step> addFromPerson(Box &box, Step step, const std::vector<AttachmentRef> &attachments,
                               const std::function<Result<void>(const Step &)> &alongside);
    void finish(Box &box, Step step);
    // For a box whose processes are gone.
    void failRunning(Box &box);
    // A screenshot also becomes the box's poster. Gives it with its URLs.
    Result<Media> attach(const BoxPtr &box, const std::string &stepId, const Media &media);
    // Says in the step what a fault has cost its evidence.
    void noteLoss(const Box &box, const std::string &stepId, std::string_view sentence);

    Result<StepPage> page(const std::string &boxId, const std::string &cursor, int limit,
                          bool onlyWithMedia = false) const;
    Result<Step> step(const std::string &id) const;
    Result<std::vector<Step>> running(const Box &box) const;
    Result<std::optional<Step>> stepOfJob(const Box &box, const std::string &jobId) const;

    // The note gets its time here, and the attachments of the step.
    Result<void> tellAgent(const Box &box, HumanNote note, const std::string &stepId = {});
    // The agent has the answer to this review or takeover request, so no note need repeat it.
    void markAnswerRead(const std::string &boxId, const std::string &requestId);
    // Each note is returned once.
    std::vector<HumanNote> takeNotes(const std::string &boxId);

    Signal<const StepEvent &> stepChanged;
    Signal<const Box &, const Step &> recorded; // the same without its media, which costs a query
    Signal<std::int64_t> mediaAdded;            // its bytes

private:
    Result<Step> withMedia(Step step) const;
    Result<std::vector<HumanNote>> takeUnread(const std::string &boxId);
    void announce(const Box &box, const Step &step) const;

    const Clock &m_clock;
    Database &m_database;
    Boxes &m_boxes;
    const ServedFiles &m_files;
    const Links &m_links;
};

} // namespace vitrine
