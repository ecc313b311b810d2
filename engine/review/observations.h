// What the engine itself saw of an agent's work, for the card of its review.
#pragma once

#include "files/transfers.h"
#include "protocol/review_types.h"

namespace vitrine {

class Observations
{
public:
    Observations(Database &database, Transfers &transfers, const ServedFiles &files);

    // Compares /work, which may take a while, and stores the outcome with the review.
    void compare(const ReviewCard &card, const Done<void> &done);
    // Adds what the timeline holds.
    Result<void> complete(ReviewCard &card) const;

private:
    Database &m_database;
    Transfers &m_transfers;
    const ServedFiles &m_files;
};

} // namespace vitrine
