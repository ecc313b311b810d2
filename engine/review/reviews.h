// An agent's request that the person try something, the wait for the answer, and the person's report.
#pragma once

#include "core/cancellation.h"
#include "protocol/review_types.h"
#include "review/takeovers.h"

namespace vitrine {

class Reviews
{
public:
    Reviews(EventLoop &loop, Database &database, LifeCycle &lifeCycle, Boxes &boxes, Timeline &timeline,
            Screens &screens, Takeovers &takeovers, const ServedFiles &files);

    // Puts the reviews that were waiting when the last engine ended back on their boxes.
    Result<void> restore();

    // A box has one review at a time: a different request closes the one before, and the same one joins it.
    void request(const ReviewRequest &request, Actor actor, const Cancellation &cancellation,
                 const Done<ReviewResult> &done);
    // Also hands the box back, if the person took it over to try it.
    Result<Report> answer(const AnswerRequest &request);
    Result<Report> report(const std::string &reportId) const;
    Result<ReviewList> list(bool withEnded) const;

    Signal<const ReviewCard &> changed;

private:
    struct Waiter
    {
        Registration change;
        Registration timer;
        Registration cancellation;
    };

    void open(const BoxPtr &box, const ReviewRequest &request, Actor actor, const Done<ReviewCard> &done);
    Result<ReviewCard> post(const BoxPtr &box, const ReviewRequest &request, const Media &picture);
    void wait(const ReviewCard &card, Millis time, const Cancellation &cancellation, const Done<ReviewResult> &done);
    Result<ReviewResult> resultOf(const ReviewCard &card) const;
    Result<void> close(const BoxPtr &box);
    Result<ReviewCard> find(const std::string &reviewId) const;
    Result<ReviewCard> withPicture(ReviewCard card) const;
    void announce(const BoxPtr &box, const ReviewCard &card);

    EventLoop &m_loop;
    Database &m_database;
    Boxes &m_boxes;
    Timeline &m_timeline;
    Screens &m_screens;
    Takeovers &m_takeovers;
    const ServedFiles &m_files;
    std::map<std::uint64_t, Waiter> m_waiters;
    std::uint64_t m_lastWaiter = 0;
    Registration m_boxEnding;
};

} // namespace vitrine
