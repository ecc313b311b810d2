// Where a box has tried to connect, and the way to allow a name that was refused.
#pragma once

#include <functional>
#include <string>

class QObject;
class QWidget;

namespace vitrine {
struct NetworkEvent;
}

namespace vitrine::ui {

class Session;

// Calls `changed` whenever the box's log or policy does, for as long as `context` lives.
void followNetwork(Session &session, const std::string &boxId, QObject *context,
                   const std::function<void(const NetworkEvent &)> &changed);
QWidget *networkTab(Session &session, const std::string &boxId, QWidget *parent);

} // namespace vitrine::ui
