// Asks the person where a box's files should go, and downloads them.
#pragma once

#include <string>
#include <vector>

class QWidget;

namespace vitrine::ui {

class Session;

// The paths are files or folders. FileTransfers::of() the box does the work, and a transferBar() shows it.
void askToDownload(Session &session, const std::string &boxId, std::vector<std::string> paths, QWidget *parent);

} // namespace vitrine::ui
