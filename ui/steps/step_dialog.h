// One step in full: its note, its command and its picture, with the steps before and after a key away.
#pragma once

class QModelIndex;
class QWidget;

namespace vitrine::ui {

class PictureCache;

// `index` is of a StepModel, or of its pictured().
void openStep(const QModelIndex &index, PictureCache &pictures, QWidget *parent);

} // namespace vitrine::ui
