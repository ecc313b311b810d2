// Three views of a box's steps. In each, a step opens to its command, its output and what it has kept of the screen.
#pragma once

class QWidget;

namespace vitrine::ui {

class StepModel;

// Every step, following the newest unless the person has scrolled away from it.
QWidget *stepList(StepModel &steps, QWidget *parent);
// One row of small pictures. It is hidden while there are none.
QWidget *pictureStrip(StepModel &steps, QWidget *parent);
// A grid of captioned screenshots and recordings, with Play all.
QWidget *gallery(StepModel &steps, QWidget *parent);

} // namespace vitrine::ui
