// Changes the person's settings while the engine runs: in settings.json, and in the Settings that its parts read.
#pragma once

#include "core/notify.h"
#include "protocol/settings_types.h"

#include <deque>

namespace vitrine {

class Workers;

class LiveSettings
{
public:
    using Check = std::function<Result<void>(const Settings &)>;

    LiveSettings(Workers &workers, std::string path, Settings &inForce);

    // For a part that knows best what its own settings may hold. A change that fails a check changes nothing.
    void addCheck(Check check) { m_checks.push_back(std::move(check)); }

    SettingsView view() const;
    // The file is read again first, so what the person wrote there meanwhile stays, and comes into force too.
    void change(const SettingsPatch &patch, const Done<SettingsView> &done);

    // The new settings are in force. It gives the ones from before.
    Signal<const Settings &> changed;

private:
    void applyNext();
    Result<Settings> checkWhole(const Json &file) const;
    void adopt(const Settings &saved);
    void finish(const Result<void> &outcome);

    Workers &m_workers;
    std::string m_path;
    Settings &m_inForce;
    Settings m_saved;
    std::vector<Check> m_checks;
    std::deque<std::pair<SettingsPatch, Done<SettingsView>>> m_queue; // the first is under way
};

} // namespace vitrine
