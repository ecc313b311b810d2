// How much processor time and memory some boxes use. The kernel announces neither, so they are read again and again,
// but only while one of the boxes is busy; otherwise when the boxes change.
#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace vitrine {
struct UsageList;
}

namespace vitrine::ui {

class Session;

struct BoxFigures
{
    std::optional<int> cpuPercent; // of one processor
    std::optional<double> memoryMb;
};

class UsageWatch : public QObject
{
    Q_OBJECT

public:
    explicit UsageWatch(Session &session);

    void watch(std::vector<std::string> boxIds);
    BoxFigures figuresOf(const std::string &boxId) const;

signals:
    void changed();

private:
    struct Sample : BoxFigures
    {
        std::optional<double> cpuSec;
    };

    void readSoon();
    void read();
    void take(const UsageList &usage);

    Session &m_session;
    std::vector<std::string> m_boxIds;
    std::map<std::string, Sample> m_samples;
    qint64 m_sampledAtMs = 0; // by the engine's clock
    QElapsedTimer m_sinceRead;
    QTimer m_next;
    bool m_isReading = false;
};

} // namespace vitrine::ui
