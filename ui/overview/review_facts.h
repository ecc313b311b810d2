// What the engine saw of the work that waits for a review, in a few words for its card.
#pragma once

#include <QObject>
#include <QStringList>

#include <map>
#include <string>

namespace vitrine {
struct ReviewCard;
}

namespace vitrine::ui {

class Session;

class ReviewFacts : public QObject
{
    Q_OBJECT

public:
    explicit ReviewFacts(Session &session);

    // "4 files", "2 tests fixed", "3 recordings". Empty until they have come.
    QStringList of(const std::string &reviewId);

signals:
    void changed();

private:
    void load();
    void put(const ReviewCard &card);

    Session &m_session;
    std::map<std::string, QStringList> m_facts;
    bool m_isWanted = false;
};

} // namespace vitrine::ui
