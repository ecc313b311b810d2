#include "protocol/login_types.h"

namespace vitrine {

void LoginRequest::describe(Fields &f)
{
    f.add("box", box, "The id of the box whose page the link opens. Without it, the link opens the list of boxes.")
        .omitEmpty();
}

void LoginLink::describe(Fields &f)
{
    f.add("url", url);
    f.add("expiresAt", expiresAt);
}

} // namespace vitrine
