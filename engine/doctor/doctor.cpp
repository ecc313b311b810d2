#include "doctor/doctor.h"

#include "doctor/file_checks.h"
#include "doctor/kernel_checks.h"
#include "doctor/keychain_check.h"
#include "isolation/id_space.h"

#include <algorithm>

namespace vitrine::doctor {

Report examine(const DataFolder &folder)
{
    Report report;
    const auto add = [&report](Check check) {
        return report.checks.emplace_back(std::move(check)).status == Outcome::Ok;
    };
    const auto addIf = [&add](bool possible, const char *name, const std::function<Check()> &check) {
        return add(possible ? check() : Check{name, Outcome::Skipped, "Not tried, because of a failure above."});
    };

    add(checkOwnPrograms());
    const bool canTry = bool(findTrialProgram());
    const bool hasFolder = add(checkDataFolder(folder));
    add(checkSettings(folder));
    add(checkDiskSpace(folder));

    const bool hasNamespaces = addIf(canTry, "user-namespaces", checkUserNamespaces);
    const bool hasIds = add(checkSubordinateIds(hasNamespaces));
    const bool hasSandbox = addIf(hasNamespaces && hasIds, "sandbox", checkSandbox);
    addIf(hasSandbox && hasFolder, "overlay", [&] { return checkOverlay(folder); });
    addIf(canTry, "limits", checkLimits);
    addIf(hasSandbox, "network", checkNetwork);
    add(checkScreen(hasSandbox));
    add(checkKeychain(folder));

    const Check builder = checkImageBuilder(folder);
    add(builder);
    addIf(bool(subordinateIds()), "images", [&] { return checkImages(folder, builder); });

    report.canRunBoxes = std::none_of(report.checks.begin(), report.checks.end(),
                                      [](const Check &check) { return check.status == Outcome::Failed; });
    return report;
}

} // namespace vitrine::doctor
