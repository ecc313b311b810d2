// The sheet that lists the app's keys.
#pragma once

class QWidget;

namespace vitrine::ui {

void showKeySheet(QWidget *window);

} // namespace vitrine::ui
