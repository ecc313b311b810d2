// Makes the signals that ask a program to end go through the same orderly quit as closing the window.
#pragma once

namespace vitrine {

// Call it once, after the application object is made.
void quitOnSignals();

} // namespace vitrine
