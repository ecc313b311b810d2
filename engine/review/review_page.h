// The web page that a review opens.
#pragma once

#include "protocol/box_types.h"
#include "protocol/review_types.h"

namespace vitrine {

struct ReviewPage
{
    int port = 0;
    std::string path; // percent-encoded, and beginning with a slash
};

// Nothing for a review of the screen. Without a port, it is that of the box's only service.
Result<std::optional<ReviewPage>> pageToReview(const ReviewRequest &request, const std::vector<Service> &services);
// What the agent is told when the page's port cannot be reached.
Error refusalOfPage(Error cause);

// Each is empty if no service with a URL matches. A review stores "SERVICE/PATH", as the engine's address may change.
std::string urlOf(const ReviewPage &page, const std::vector<Service> &services);
std::string urlOfStored(std::string_view stored, const std::vector<Service> &services);

} // namespace vitrine
