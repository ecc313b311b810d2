// Three views of a box's steps. In each, a step opens to its command and its picture.
#pragma once

class QWidget;

namespace vitrine::ui {

class PictureCache;
class StepModel;

// Every step, following the newest unless the person has scrolled away from it.
QWidget *stepList(StepModel &steps, PictureCache &pictures, QWidget *parent);
// One row of small pictures. It is hidden while there are none.
QWidget *pictureStrip(StepModel &steps, PictureCache &pictures, QWidget *parent);
// A grid of captioned pictures.
QWidget *gallery(StepModel &steps, PictureCache &pictures, QWidget *parent);

} // namespace vitrine::ui
