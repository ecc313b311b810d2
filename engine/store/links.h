// The URLs that the engine gives out. A signed one opens one file, for an hour, without a token.
#pragma once

#include "protocol/step_types.h"
#include "store/preview_site.h"

namespace vitrine {

class Links
{
public:
    static constexpr std::chrono::hours lifetime{1};

    // The key in `keyFile` is made if there is none, so links work across restarts.
    static Result<Links> open(const std::string &keyFile, std::string listenUrl, const std::string &publicUrl,
                              const Clock &clock);

    std::string download(const std::string &file) const;
    Result<void> check(const SignedRequest &request) const;
    std::string takeoverPage(const std::string &boxId) const;

    // A service's origin has a key in its host name, and works for as long as its box runs.
    void setPreviewDomain(const std::string &domain);
    const PreviewSite &previewSite() const { return m_previews; }
    std::string previewAuthority(const PreviewName &name) const; // "LABEL.localhost:7420"
    std::string previewOrigin(const PreviewName &name) const;
    // Whether the name is of the kind that services have, whatever its key. Such a name is never the API's.
    bool isPreviewHost(std::string_view host) const;
    // Nothing unless the key is right.
    std::optional<PreviewName> previewAt(std::string_view host) const;

private:
    Links(std::string key, std::string listenUrl, const std::string &publicUrl, const Clock &clock);
    std::string previewLabel(const PreviewName &name) const;
    std::string signature(const std::string &file, std::int64_t expires) const;

    std::string m_key;
    std::string m_listenUrl;
    std::string m_baseUrl;
    PreviewSite m_previews;
    const Clock &m_clock;
};

} // namespace vitrine
