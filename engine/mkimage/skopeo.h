// Runs skopeo against one repository of a registry, as the user, with the user's own registry settings and logins.
#pragma once

#include "images/build_order.h"
#include "protocol/image_names.h"

namespace vitrine {

class Skopeo
{
public:
    // `scratch` is a folder for the extra certificates, if there are any.
    static Result<Skopeo> open(const ImageReference &reference, const RegistryAccess &access,
                               const std::string &scratch);

    // Without a digest, that of the reference's tag.
    Result<std::string> manifest(const std::string &digest) const;
    // `watch` is called a few times a second, and ends the copy with an error.
    Result<void> copy(const std::string &digest, const std::string &folder,
                      const std::function<Result<void>()> &watch) const;

private:
    std::vector<std::string> accessOptions(std::string_view prefix) const;
    std::string location(const std::string &digest) const;
    Result<std::string> run(std::vector<std::string> arguments, const std::function<Result<void>()> &watch) const;

    std::string m_program;
    ImageReference m_reference;
    bool m_isInsecure = false;
    UniqueFd m_logins;
    std::string m_certificates;
};

// What skopeo's last words mean, and what to do about them.
Error explainPullFailure(const ImageReference &reference, std::string_view output);

} // namespace vitrine
