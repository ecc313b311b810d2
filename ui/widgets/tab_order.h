// Keeps the Tab key going the way that the eye does, on a page whose rows come and go.
#pragma once

class QWidget;

namespace vitrine::ui {

// Qt orders widgets by their age. This orders all that are in the scrolling page or the window around `changed` as
// their layouts do.
void orderTabsAround(QWidget *changed);
// The same for all that is in `root`.
void orderTabsIn(QWidget *root);

} // namespace vitrine::ui
