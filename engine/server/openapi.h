// The OpenAPI document of the REST routes, from the operation table.
#pragma once

#include "api/operation.h"

namespace vitrine {

Json openApiDocument(const OperationTable &operations, const std::string &serverUrl);

} // namespace vitrine
