#include "review/observations.h"

#include "store/network_table.h"
#include "store/review_table.h"
#include "store/served_files.h"
#include "store/step_table.h"

namespace vitrine {
namespace {

// The box's own lists have the rest.
constexpr std::size_t maxFilesOnCard = 100;
constexpr int maxRecordingsOnCard = 20;

} // namespace

Observations::Observations(Database &database, Transfers &transfers, const ServedFiles &files)
    : m_database(database)
    , m_transfers(transfers)
    , m_files(files)
{}

void Observations::compare(const ReviewCard &card, const Done<void> &done)
{
    // Lines are counted only where diffs are made.
    m_transfers.changes({.id = card.boxId, .diff = true}, {},
                        [this, id = card.reviewId, done](Result<Changes> compared) {
                            Changes changes = TRY_ASYNC(done, std::move(compared));
                            changes.fromHuman.clear(); // it came out of the box
                            changes.files.resize(std::min(changes.files.size(), maxFilesOnCard));
                            for (FileChange &file : changes.files)
                                file.diff.clear();
                            done(saveReviewChanges(m_database, id, changes));
                        });
}

Result<void> Observations::complete(ReviewCard &card) const
{
    card.observed.tests = TRY(lastComparedStep(m_database, card.boxId, card.at));
    card.observed.network = TRY(summariseNetwork(m_database, card.boxId, card.at));
    const Timestamp since = TRY(timeOfReviewBefore(m_database, card));
    for (Media &recording : TRY(recordingsBetween(m_database, card.boxId, since, card.at, maxRecordingsOnCard)))
        card.observed.recordings.push_back(m_files.withUrls(std::move(recording)));
    return {};
}

} // namespace vitrine
