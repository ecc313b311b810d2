// Opens a step over the window: its command and output, its recording and its picture.
#pragma once

#include <string>

class QAbstractItemModel;
class QWidget;

namespace vitrine::ui {

class StepModel;

// Previous and Next move through `rows`, which is `steps` or one of its selections.
void openStep(StepModel &steps, QAbstractItemModel *rows, const std::string &stepId, QWidget *parent);
void playAllSteps(StepModel &steps, QWidget *parent);
// For the page of a box, whose steps may still be loading.
void openStepOnPage(QWidget &page, const std::string &stepId);

} // namespace vitrine::ui
