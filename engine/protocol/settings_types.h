// The person's settings in the API.
#pragma once

#include "core/settings.h"

namespace vitrine {

namespace events {
constexpr std::string_view settings = "settings"; // a SettingsView
} // namespace events

// Every setting as it is saved.
struct SettingsView : Settings
{
    std::vector<std::string> restartNeeded; // the names of those whose older value holds until the engine restarts
    void describe(Fields &f);
};

// A JSON object of the settings to change, which is the whole body. Null puts one back to its default.
struct SettingsPatch
{
    Json changes = Json::object();
};

template<>
struct CodecOf<SettingsPatch>
{
    static const Codec codec;
};

// What the settings' types and ranges leave open: the form of addresses and names.
Result<void> checkSettings(const Settings &settings);
// "German" for de_DE. A language that is not known here is named by its code.
std::string languageInEnglish(std::string_view code);

} // namespace vitrine
