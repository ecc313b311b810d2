// The app's own switches, which belong to this computer and not to an engine.
#pragma once

#include <QSettings>

namespace vitrine::ui {

struct Preference
{
    const char *key;
    bool byDefault;

    bool isOn() const { return QSettings().value(key, byDefault).toBool(); }
    void set(bool on) const { QSettings().setValue(key, on); }
};

namespace preferences {
constexpr Preference notifications{"notifications", true};
constexpr Preference stayInTray{"stayInTray", true};
constexpr Preference welcomed{"welcomed", false}; // the first run is over
} // namespace preferences

} // namespace vitrine::ui
