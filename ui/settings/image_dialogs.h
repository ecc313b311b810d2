// The ways of adding an image. Each dialog closes once the engine has begun, and the image's row shows the rest.
#pragma once

#include <string>

class QWidget;

namespace vitrine::ui {

class Session;

void askToPull(Session &session, const std::string &reference, const std::string &name, QWidget *parent);
// These two send something of this computer, so they work with a remote engine too.
void askToImport(Session &session, QWidget *parent);
void askToBuild(Session &session, QWidget *parent);

} // namespace vitrine::ui
