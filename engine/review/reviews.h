// An agent's request that the person try something, the wait for the answer, and the person's report.
#pragma once

#include "boxes/box_ports.h"
#include "review/observations.h"
#include "review/review_page.h"
#include "review/takeovers.h"

namespace vitrine {

class Reviews
{
public:
    Reviews(EventLoop &loop, Database &database, LifeCycle &lifeCycle, Boxes &boxes, BoxPorts &ports,
            Timeline &timeline, Screens &screens, Takeovers &takeovers, Observations &observations,
            const ServedFiles &files, const Links &links);

    // Puts the reviews that were waiting when the last engine ended back on their boxes.
    Result<void> restore();

    // A box has one review at a time: a different request closes the one before, and the same one joins it.
    void request(const ReviewRequest &request, Actor actor, const Cancellation &cancellation,
                 const Done<ReviewResult> &done);
    // Also hands the box back, if the person took it over to try it. An agent that is not waiting gets a note.
    Result<Report> answer(const AnswerRequest &request);
    Result<Report> report(const std::string &reportId, Actor reader);
    Result<ReviewList> list(bool withEnded) const;

    Signal<const ReviewCard &> changed;

private:
    void open(const BoxPtr &box, const ReviewCard &draft, Actor actor, const Done<ReviewCard> &done);
    void openPage(const BoxPtr &box, ReviewCard draft, const ReviewPage &page, Actor actor,
                  const Done<ReviewCard> &done);
    void record(const BoxPtr &box, ReviewCard draft, Actor actor, std::optional<ScreenView> view,
                const Done<ReviewCard> &done);
    Result<ReviewCard> post(const BoxPtr &box, ReviewCard card);
    Result<ReviewResult> resultOf(const std::string &reviewId, Actor reader);
    Result<void> close(const BoxPtr &box);
    Result<ReviewCard> find(const std::string &reviewId) const;
    Result<ReviewCard> completed(ReviewCard card) const;
    void announce(const BoxPtr &box, const ReviewCard &card);

    EventLoop &m_loop;
    Database &m_database;
    Boxes &m_boxes;
    BoxPorts &m_ports;
    Timeline &m_timeline;
    Screens &m_screens;
    Takeovers &m_takeovers;
    Observations &m_observations;
    const ServedFiles &m_files;
    const Links &m_links;
    Waits m_waits;
    Registration m_boxEnding;
};

} // namespace vitrine
