#include "ui/overview/review_facts.h"

#include "protocol/review_types.h"
#include "ui/session/session.h"
#include "ui/text/step_wording.h"
#include "ui/text/tr.h"

namespace vitrine::ui {

ReviewFacts::ReviewFacts(Session &session)
    : m_session(session)
{
    connect(&session.stream(), &EventStream::reviewChanged, this, &ReviewFacts::put);
    connect(&session, &Session::stale, this, &ReviewFacts::load);
}

QStringList ReviewFacts::of(const std::string &reviewId)
{
    if (!std::exchange(m_isWanted, true))
        load();
    const auto facts = m_facts.find(reviewId);
    return facts == m_facts.end() ? QStringList() : facts->second;
}

void ReviewFacts::load()
{
    if (!m_isWanted)
        return;
    m_facts.clear();
    m_session.client().call(operations::reviews, {}, this, [this](const Result<ReviewList> &list) {
        for (const ReviewCard &card : list.valueOr({}).reviews) {
            if (!m_facts.contains(card.reviewId)) // an event since the question is at least as new
                put(card);
        }
    });
}

void ReviewFacts::put(const ReviewCard &card)
{
    if (card.outcome != ReviewOutcome::Waiting)
        return void(m_facts.erase(card.reviewId));
    const Observed &seen = card.observed;
    QStringList facts;
    if (seen.changes && seen.changes->filesTotal > 0)
        facts << Tr::tr("%n file(s)", nullptr, int(seen.changes->filesTotal));
    if (seen.tests && seen.tests->tests)
        facts << testsText(*seen.tests->tests);
    if (!seen.recordings.empty())
        facts << Tr::tr("%n recording(s)", nullptr, int(seen.recordings.size()));
    facts.removeAll(QString());
    m_facts[card.reviewId] = facts;
    emit changed();
}

} // namespace vitrine::ui
