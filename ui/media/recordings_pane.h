// A box's recordings in a page: the player, and beneath it the steps to choose from.
#pragma once

class QWidget;

namespace vitrine::ui {

class StepModel;

// It stands at the newest recording, paused.
QWidget *recordingsPane(StepModel &steps, QWidget *parent);

} // namespace vitrine::ui
