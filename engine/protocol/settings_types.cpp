#include "protocol/settings_types.h"

#include "core/text.h"
#include "protocol/address.h"

#include <algorithm>

namespace vitrine {
namespace {

// A service's own label and a dot go in front of it, and a host name holds 253 bytes.
constexpr std::size_t maxPreviewDomainBytes = 253 - 64;

Result<void> readPatch(void *value, const Json &json, const Field &, const std::string &path, Reading)
{
    if (!json.isObject())
        return detail::wrongType(path, "a JSON object", json);
    Json &changes = static_cast<SettingsPatch *>(value)->changes = json;
    changes.remove("restartNeeded"); // so that what was read can be edited and sent back
    TRY(fromJson<Settings>(changes, Reading::Arguments));
    return {};
}

Json writePatch(const void *value)
{
    return static_cast<const SettingsPatch *>(value)->changes;
}

Json patchSchema(const Field &, Reading reading)
{
    return schemaOf<Settings>(reading);
}

bool isLanguageCode(std::string_view code)
{
    const std::string lower = asciiLower(code);
    const std::size_t letters = std::min(lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz"), lower.size());
    return letters >= 2 && letters <= 3 && lower.size() <= 20
           && lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
}

bool isDomain(std::string_view text)
{
    const std::string lower = asciiLower(text);
    const std::vector<std::string_view> labels = split(lower, '.');
    return lower.size() <= maxPreviewDomainBytes
           && lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-") == std::string::npos
           && std::ssize(labels) == std::ranges::count(lower, '.') + 1 && !parseInteger(labels.back())
           && std::ranges::all_of(labels, [](std::string_view label) {
                  return label.size() <= 63 && !label.starts_with('-') && !label.ends_with('-');
              });
}

Error malformed(std::string_view name, std::string_view expected, std::string_view value, std::string hint)
{
    return invalidArgument(concat(inQuotes(name), " is not ", expected, ": ", inQuotes(value), "."), std::move(hint));
}

} // namespace

const Codec CodecOf<SettingsPatch>::codec{readPatch, writePatch, patchSchema};

void SettingsView::describe(Fields &f)
{
    Settings::describe(f);
    f.add("restartNeeded", restartNeeded, "Settings that are saved, and take effect when the engine next starts.");
}

Result<void> checkSettings(const Settings &settings)
{
    if (const std::optional<Authority> address = parseAuthority(settings.listen); !address || !address->port)
        return malformed("listen", "an address with a port", settings.listen, "Write it like 127.0.0.1:7420.");
    if (!settings.publicUrl.empty() && !parseHttpUrl(settings.publicUrl))
        return malformed("publicUrl", "a URL", settings.publicUrl, "Write it like https://vitrine.example.org.");
    if (!settings.previewDomain.empty() && !isDomain(settings.previewDomain)) {
        return malformed("previewDomain", "a domain name", settings.previewDomain,
                         "Write it like preview.example.org, with no scheme, star or port.");
    }
    if (!settings.language.empty() && !isLanguageCode(settings.language))
        return malformed("language", "a language code", settings.language, "Write it like de or zh_CN.");
    if (trimmed(settings.defaultImage).empty())
        return invalidArgument(R"("defaultImage" is empty.)", "Name an image, such as workstation.");
    return {};
}

std::string languageInEnglish(std::string_view code)
{
    // clang-format off
    static constexpr std::pair<std::string_view, std::string_view> names[] = {
        {"zh_tw", "Traditional Chinese"}, {"zh_hk", "Traditional Chinese"}, {"zh_hant", "Traditional Chinese"},
        {"zh", "Simplified Chinese"}, {"pt_br", "Brazilian Portuguese"}, {"pt", "Portuguese"}, {"ar", "Arabic"},
        {"cs", "Czech"}, {"da", "Danish"}, {"de", "German"}, {"el", "Greek"}, {"en", "English"}, {"es", "Spanish"},
        {"fi", "Finnish"}, {"fr", "French"}, {"he", "Hebrew"}, {"hi", "Hindi"}, {"hu", "Hungarian"},
        {"id", "Indonesian"}, {"it", "Italian"}, {"ja", "Japanese"}, {"ko", "Korean"}, {"nb", "Norwegian"},
        {"nl", "Dutch"}, {"pl", "Polish"}, {"ro", "Romanian"}, {"ru", "Russian"}, {"sv", "Swedish"}, {"th", "Thai"},
        {"tr", "Turkish"}, {"uk", "Ukrainian"}, {"vi", "Vietnamese"}};
    // clang-format on
    std::string wanted = asciiLower(code) + '_';
    std::ranges::replace(wanted, '-', '_');
    for (const auto &[prefix, name] : names) {
        if (wanted.starts_with(concat(prefix, '_')))
            return std::string(name);
    }
    return concat("the language with the code ", code);
}

} // namespace vitrine
