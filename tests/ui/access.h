// Finds the controls that a person with a screen reader, or with no mouse, could not use.
#pragma once

#include <QStringList>

class QWidget;

namespace vitrine::test {

// One line for each visible control in `root`'s window, below `root`, that has no accessible name or that Tab does not
// come to. It follows the focus chain and presses no key, so it also works where a widget keeps Tab for itself.
QStringList accessProblems(QWidget &root);

} // namespace vitrine::test
