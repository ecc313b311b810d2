// Where services' URLs point: the scheme, the domain and the port around each one's own label.
#pragma once

#include "protocol/address.h"

namespace vitrine {

// The service that a host name stands for.
struct PreviewName
{
    std::string boxId;
    int slot = 0; // see boxes/service_list.h
};

struct PreviewSite
{
    bool secure = false;
    Authority parent; // "localhost:7420"

    // `domain` is the setting previewDomain. Without one, names are below localhost, which browsers resolve by
    // themselves and treat as secure without TLS.
    static PreviewSite of(const std::string &domain, const std::string &listenUrl, const std::string &publicUrl);
};

} // namespace vitrine
