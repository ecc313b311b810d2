#include "api/live_settings.h"

#include "core/files.h"
#include "core/text.h"
#include "core/workers.h"

#include <filesystem>

namespace vitrine {
namespace {

// Links that were given out, and the names that the engine answers to, would change under their users.
Settings untilRestart(Settings saved, const Settings &inForce)
{
    saved.publicUrl = inForce.publicUrl;
    saved.listen = inForce.listen;
    saved.tlsCertificate = inForce.tlsCertificate;
    saved.tlsKey = inForce.tlsKey;
    saved.allowPlainHttp = inForce.allowPlainHttp;
    return saved;
}

// The engine opens no file of the host that a request names, and no request can open it to the network.
Result<void> checkLeavesListeningAlone(const SettingsPatch &patch, const Settings &saved)
{
    const Json present = toJson(saved);
    for (const char *name : {"listen", "tlsCertificate", "tlsKey", "allowPlainHttp"}) {
        if (const Json *value = patch.changes.find(name); value && !(*value == present[name])) {
            return Error{ErrorCode::Forbidden, concat(inQuotes(name), " cannot be changed through the API."),
                         "Edit settings.json on the engine's machine, and restart the engine."};
        }
    }
    return {};
}

// A file that is a link, into the person's repository of such files say, stays one.
Result<void> save(const std::string &path, const Json &content)
{
    std::error_code missing;
    const std::filesystem::path target = std::filesystem::canonical(path, missing);
    return writeAtomically(missing ? path : target.string(), content.dump(2) + '\n');
}

Error inFile(const std::string &path, const Error &fault)
{
    return {ErrorCode::Conflict, concat("Nothing was changed, because ", path, " has a mistake. ", fault.message),
            concat("Correct the file first. ", fault.hint)};
}

} // namespace

LiveSettings::LiveSettings(Workers &workers, std::string path, Settings &inForce)
    : m_workers(workers)
    , m_path(std::move(path))
    , m_inForce(inForce)
    , m_saved(inForce)
    , m_checks{checkSettings}
{}

SettingsView LiveSettings::view() const
{
    SettingsView shown{m_saved};
    const Json saved = toJson(m_saved);
    const Json inForce = toJson(m_inForce);
    for (const auto &[name, value] : saved.members()) {
        if (!(inForce[name] == value))
            shown.restartNeeded.push_back(name);
    }
    return shown;
}

void LiveSettings::change(const SettingsPatch &patch, const Done<SettingsView> &done)
{
    TRY_ASYNC(done, checkLeavesListeningAlone(patch, m_saved));
    m_queue.emplace_back(patch, done);
    if (m_queue.size() == 1)
        applyNext();
}

void LiveSettings::applyNext()
{
    m_workers.run<Json>([path = m_path] { return readSettingsFile(path); },
                        [this](Result<Json> read) {
                            if (!read)
                                return finish(inFile(m_path, read.error()));
                            Json file = read.take();
                            for (const auto &[name, value] : m_queue.front().first.changes.members()) {
                                if (value.isNull())
                                    file.remove(name);
                                else
                                    file.set(name, value);
                            }
                            const Result<Settings> settings = checkWhole(file);
                            if (!settings)
                                return finish(settings.error());
                            m_workers.run<void>([path = m_path, file] { return save(path, file); },
                                                [this, saved = *settings](const Result<void> &written) {
                                                    if (written)
                                                        adopt(saved);
                                                    finish(written);
                                                });
                        });
}

Result<Settings> LiveSettings::checkWhole(const Json &file) const
{
    // The patch's own types and ranges have been checked, so this fault is the file's.
    Result<Settings> settings = fromJson<Settings>(file, Reading::Arguments);
    if (!settings)
        return inFile(m_path, settings.error());
    for (const Check &check : m_checks)
        TRY(check(*settings));
    return settings;
}

void LiveSettings::adopt(const Settings &saved)
{
    m_saved = saved;
    const Settings before = std::exchange(m_inForce, untilRestart(saved, m_inForce));
    changed.notify(before);
}

void LiveSettings::finish(const Result<void> &outcome)
{
    const Done<SettingsView> done = std::move(m_queue.front().second);
    m_queue.pop_front();
    if (!m_queue.empty())
        applyNext();
    done(outcome ? Result<SettingsView>(view()) : outcome.error());
}

} // namespace vitrine
