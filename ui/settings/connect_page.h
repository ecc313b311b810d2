// What to paste into an agent's configuration so that it reaches this engine.
#pragma once

class QWidget;

namespace vitrine::ui {

QWidget *connectPage(QWidget *parent);

} // namespace vitrine::ui
