// Loads the web module, whose libraries are larger than all the rest of the app.
#pragma once

#include "core/result.h"
#include "ui/web/web_view.h"

namespace vitrine::ui {

// Completes later, on the UI thread, unless `context` has gone.
void loadWebModule(QObject *context, Done<MakeWebView> done);

} // namespace vitrine::ui
