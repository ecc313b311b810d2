// One app for each data folder. A second start hands its link to the first, and ends.
#pragma once

#include "core/data_folder.h"
#include "core/unique_fd.h"

#include <QString>

class QDeadlineTimer;
class QObject;

namespace vitrine {

class SingleInstance
{
public:
    using Handler = std::function<void(const QString &link, const QString &activationToken)>;
    enum class Outcome { First, HandedOver };

    // Blocks while another instance is starting or quitting. It needs no display. Where the data folder cannot be used
    // this is the first, and the window will say what is wrong with the folder.
    Result<Outcome> claim(const QString &link);
    // For the first: `handle` hears of later starts for as long as `owner` lives.
    void serve(QObject *owner, const Handler &handle) const;

private:
    Result<void> openLock();
    // Through the open folder, since a socket's address is too short for some paths.
    QString socketPath() const;
    bool handOver(const QString &link, const QDeadlineTimer &deadline) const;

    std::string m_name;
    UniqueFd m_folder;
    UniqueFd m_lock;
    bool m_isLocked = false;
};

} // namespace vitrine
