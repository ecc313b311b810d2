// The rules for a box's list of services.
#pragma once

#include "protocol/box_types.h"

namespace vitrine {

constexpr std::size_t maxServices = 32;

// Adds `service`, or gives the one of that name its ports. Nothing is ever removed, and a port of the box's own never
// becomes a link, so a service keeps its slot, and with it its URL.
Result<void> putService(std::vector<Service> &services, Service service);
Result<std::vector<Service>> planServices(const std::vector<ServicePort> &wanted);

// Slots count the box's own ports from 0, in the order in which they were added. Null if there is none.
const Service *serviceInSlot(const std::vector<Service> &services, int slot);
// The name of a service at this port of the box's own, which is added if need be.
Result<std::string> nameOfPort(std::vector<Service> &services, int port);

} // namespace vitrine
